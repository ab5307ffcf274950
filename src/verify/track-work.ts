import type { FileChange } from '../snapshots/snapshot.ts';
import { hasBegunDevelopment, readChange } from '../stages/change.ts';
import { ensureOpenChange, findOpenChange } from '../stages/open-change.ts';
import { recordSize, recordStage } from '../stages/record-stage.ts';
import { isDocumentationPath } from '../stages/source-path.ts';
import { countChangedLines } from '../stages/source-writes.ts';
import { FAST_LANE } from '../stages/stage.ts';
import { toInspectedFiles } from './inspected-files.ts';
import { updateVersions } from './open-files.ts';
import { listOwnSource, type Subject } from './subject.ts';
import type { Verdict } from './verdict.ts';

/** Tells the open change of edits that no gate saw, such as a script's: development, documents, and the real size. */
export async function trackWork(subject: Subject, earlier?: Verdict['work']): Promise<Verdict['work']> {
  const { project, author, tree, files } = subject;
  const { root } = project;
  // Without a session, nobody could have seen who made an edit.
  const isOwn = ({ blame }: (typeof files)[number]): boolean => blame === 'session' || subject.mode === 'command';
  const source = listOwnSource({ files, carried: [] }).filter(isOwn);
  const opens = source.length > 0 && subject.mode === 'turn' && project.settings.stages_mode !== 'off';
  const id = opens ? ensureOpenChange(root, author) : findOpenChange(root, author?.key);
  if (id === undefined) return undefined;
  const change = readChange(root, id);
  if (source.length > 0 && !hasBegunDevelopment(change)) {
    recordStage(root, id, { stage: 'development', phase: 'start', source: 'verdict' }, author);
  }
  const artifacts = files
    .filter((file) => file.blame === 'session' && isDocumentationPath(file.path))
    .map(({ path }) => path);
  const wasUnseen = source.length > 0 && !hasBegunDevelopment(change) && !change.stages.documentation_sync.recorded;
  if (artifacts.length > 0 && wasUnseen) {
    const content = `Edited ${artifacts.join(', ')}`;
    recordStage(root, id, { stage: 'documentation_sync', phase: 'end', source: 'verdict', content, artifacts }, author);
  }

  const known = earlier?.id === id ? await updateVersions(project, tree, earlier.files) : [];
  const paths = new Set(known.map(({ path }) => path));
  const all = [...known, ...source.filter(({ path }) => !paths.has(path))];
  if (change.lane === 'fast') {
    const size = {
      files: [...new Set([...change.size.files, ...all.map(({ path }) => path)])],
      lines: await countLines(subject, all),
    };
    if (size.files.length > change.size.files.length || size.lines > change.size.lines) {
      recordSize(root, id, { ...size, lines: Math.max(size.lines, change.size.lines), total: true }, author);
    }
  }
  return { id, files: all };
}

async function countLines({ project }: Subject, files: readonly FileChange[]): Promise<number> {
  const some = files
    .slice(0, FAST_LANE.files + 1)
    .map((file) => ({ ...file, blame: 'session', uncommitted: true }) as const);
  let lines = 0;
  for (const file of toInspectedFiles(project, some))
    lines += countChangedLines(await file.readBefore(), await file.readAfter());
  return lines;
}
