import { rmSync } from 'node:fs';
import type { CallFacts, WriteTarget } from '../gates/facts.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import type { EventOf } from '../hosts/event.ts';
import { keepsEvidence, type Project } from '../project/project.ts';
import { readText, removeFile, statIfExists } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import { hasBegunDevelopment, type Change } from './change.ts';
import { measureCall } from './measure-call.ts';
import { readOpenChange, startChange } from './open-change.ts';
import { recordSize, recordStage } from './record-stage.ts';
import { isDocumentationPath } from './source-path.ts';
import { countChangedLines, listSourceWrites } from './source-writes.ts';
import { addSizes, FAST_LANE, fitsFastLane } from './stage.ts';

const MAX_COUNTED_BYTES = 2 ** 20;

/** `lines` holds a hash of each line, so that no content is copied. It is absent where they cannot be counted. */
type FileState = { readonly stamp: string; readonly lines?: string };
/** For a command, each file as it was. For an edit tool, the lines that it changes in each checkout. */
type Expectation = { readonly files?: Record<string, FileState>; readonly lines?: Record<string, number> };

/** Keeps what `recordLandedWrites` will need. An edit tool in the full lane needs nothing. */
export function expectWrites({ facts, session }: CallContext): void {
  const files: Record<string, FileState> = {};
  const lines: Record<string, number> = {};
  for (const [{ root }, { source, documents }] of groupWrites(facts)) {
    const isFast = source.length > 0 && readOpenChange(root, session.key)?.lane === 'fast';
    if (facts.shell) for (const { path } of [...source, ...documents]) files[path] = readFileState(path, isFast);
    else if (isFast) lines[root] = measureCall(facts.call, source).lines;
  }
  if (Object.keys({ ...files, ...lines }).length === 0) return;
  // Renaming over the file of an earlier try would make ext4 flush it first.
  const path = expectationPath(session.key, facts);
  removeFile(path);
  writeRecord(path, { files, lines });
}

/** A source edit is development, and a later edit of a document is documentation. A refused or failed one is neither. */
export async function recordLandedWrites(
  { event, session }: HookContext<EventOf<'after-tool'>>,
  facts: CallFacts,
): Promise<void> {
  const groups = groupWrites(facts);
  if (groups.size === 0) return;
  const { files = {}, lines = {} } = takeExpectation(expectationPath(session.key, facts));
  const hasLanded = ({ path }: WriteTarget): boolean =>
    facts.shell ? path in files && files[path]?.stamp !== readFileState(path, false).stamp : !event.failed;

  for (const [project, { source, documents }] of groups) {
    const { root } = project;
    const change = readOpenChange(root, session.key);
    const isDeveloping = change?.stages.development.status === 'active';
    let landed = isDeveloping && change.lane === 'full' ? [] : source.filter(hasLanded);
    if (landed.length > 0 && (facts.shell || !isCovered(change, landed, lines[root])))
      landed = await (await import('../gates/ignored-writes.ts')).dropIgnored(project, landed);
    const id = change?.id ?? (landed.length > 0 ? startChange(root, session) : undefined);
    if (id === undefined) continue;

    if (landed.length > 0 && !isDeveloping)
      recordStage(root, id, { stage: 'development', phase: 'start', source: 'edit' }, session);
    if (landed.length > 0 && change?.lane === 'fast') {
      const count = lines[root] ?? landed.reduce((sum, { path }) => sum + countSince(path, files[path]), 0);
      recordSize(root, id, { files: landed.map(({ relative }) => relative), lines: count }, session);
    }
    const earlier = change?.stages.documentation_sync.artifacts ?? [];
    const added = documents.filter(hasLanded).flatMap(({ relative }) => (earlier.includes(relative) ? [] : relative));
    if (added.length > 0 && (landed.length > 0 || (change && hasBegunDevelopment(change)))) {
      const artifacts = [...earlier, ...added];
      const content = `Edited ${artifacts.join(', ')}`;
      recordStage(root, id, { stage: 'documentation_sync', phase: 'end', source: 'edit', content, artifacts }, session);
    }
  }
}

/** Calls that a person refused in the host's own prompt leave theirs behind. */
export function forgetExpectations(sessionKey: string): void {
  rmSync(sessionStatePath(sessionKey, 'expected-writes'), { recursive: true, force: true });
}

/** An edit that its stages cover spares a run of git. Any other may have passed the gate because git ignores the file. */
function isCovered(change: Change | undefined, writes: readonly WriteTarget[], lines = 0): boolean {
  if (!change?.stages.planning.recorded) return false;
  if (change.stages.specification.recorded) return true;
  const files = writes.map(({ relative }) => relative);
  return change.lane === 'fast' && fitsFastLane(addSizes(change.size, { files, lines }));
}

function groupWrites(facts: CallFacts): Map<Project, { source: WriteTarget[]; documents: WriteTarget[] }> {
  const source = listSourceWrites(facts);
  const documents = facts.writes.filter(({ relative }) => isDocumentationPath(relative));
  const projects = new Set([...source, ...documents].map(({ project }) => project).filter(keepsEvidence));
  const within = (targets: WriteTarget[], project: Project): WriteTarget[] =>
    targets.filter((each) => each.project === project);
  return new Map(
    [...projects].map((project) => [
      project,
      { source: within(source, project), documents: within(documents, project) },
    ]),
  );
}

function readFileState(path: string, withLines: boolean): FileState {
  const stats = statIfExists(path);
  if (!stats) return { stamp: 'missing', lines: '' };
  const stamp = [stats.ino, stats.size, stats.ctimeMs].join();
  if (!withLines || !stats.isFile() || stats.size > MAX_COUNTED_BYTES) return { stamp };
  return { stamp, lines: (readText(path) ?? '').replace(/[^\r\n]+/g, (line) => shortHash(line)) };
}

/** A whole folder, or a very large file, is taken to be more than a small fix. */
function countSince(path: string, before: FileState | undefined): number {
  const { lines } = readFileState(path, true);
  return before?.lines === undefined || lines === undefined
    ? FAST_LANE.lines + 1
    : countChangedLines(before.lines, lines);
}

function takeExpectation(path: string): Expectation {
  const text = readText(path);
  if (text === undefined) return {};
  removeFile(path);
  return (parseVersioned(text) ?? {}) as Expectation;
}

function expectationPath(sessionKey: string, { call }: CallFacts): string {
  return sessionStatePath(sessionKey, 'expected-writes', `${fileSafe(fingerprintCall(call))}.json`);
}
