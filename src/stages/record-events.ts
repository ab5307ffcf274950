import type { HookContext } from '../hook/context.ts';
import type { ApprovedPlan, EventOf } from '../hosts/event.ts';
import { queueMessage } from '../sessions/inbox.ts';
import { readText } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';
import { readArtifact, type Artifact } from './artifact.ts';
import type { Marker } from './markers.ts';
import { ensureOpenChange, readOpenChange } from './open-change.ts';
import { recordStage, type StageMark } from './record-stage.ts';
import { readReviewReport } from './review-report.ts';
import { parseStage } from './stage.ts';

export function recordMarker(context: HookContext, { artifact: path, ...marker }: Marker, at?: string): void {
  const artifact = path === undefined ? undefined : findArtifact(context, path);
  const texts = [marker.content ?? '', artifact?.text ?? ''].filter(Boolean);
  record(context, {
    ...marker,
    source: 'marker',
    content: texts.join('\n\n'),
    artifacts: artifact && [artifact.path],
    report: marker.stage === 'review' && texts.length > 0 ? readReviewReport(texts) : undefined,
    happenedAt: at !== undefined && Date.parse(at) <= Date.now() ? at : undefined,
  });
}

export function recordApprovedPlan(context: HookContext, { text, path }: ApprovedPlan): void {
  const content = text ?? (path && readText(path));
  if (content?.trim()) record(context, { stage: 'planning', phase: 'end', source: 'plan', content });
}

/** A helper named `paqad-STAGE` is that stage, and its closing message is the content. */
export function recordHelper(context: HookContext<EventOf<'subagent-start' | 'subagent-stop'>>): void {
  const { event, project, session } = context;
  const stage = parseStage(/^paqad-(.+)/.exec(event.subagent?.type ?? '')?.[1] ?? '');
  if (!stage) return;
  if (event.kind === 'subagent-start') return record(context, { stage, phase: 'start', source: 'helper' });
  // One that recorded its stage itself must not wipe that, or the findings in it, by signing off.
  const own = readOpenChange(project.root, session.key)?.stages[stage];
  const texts = [(own?.status === 'done' && own.source !== 'helper' && own.content) || '', event.message];
  const report = stage === 'review' && texts.some(Boolean) ? readReviewReport(texts) : undefined;
  const kept = own?.status === 'done' && own.source !== 'helper' ? own.report : undefined;
  const hasFindings = kept && (kept.inconclusive || kept.blockers.length + kept.security.length > 0);
  const content = texts.join('\n\n');
  record(context, { stage, phase: 'end', source: 'helper', content, report: hasFindings ? kept : report });
}

function record({ project: { root }, session }: HookContext, mark: StageMark): void {
  recordStage(root, ensureOpenChange(root, session), mark, session);
}

function findArtifact({ project, session }: HookContext, path: string): Artifact | undefined {
  try {
    return readArtifact(project.root, project.root, path);
  } catch (error) {
    if (project.enforcement === 'full') queueMessage(session.key, `paqad: ${errorMessage(error)} It was not recorded.`);
    return undefined;
  }
}
