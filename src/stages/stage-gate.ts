import { groupGuardedWrites, type WriteTarget } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext } from '../hook/context.ts';
import type { Project } from '../project/project.ts';
import { errorMessage } from '../text/format.ts';
import type { Change } from './change.ts';
import { awaitTranscript, followTranscript } from './follow-transcript.ts';
import { measureCall } from './measure-call.ts';
import { chooseLane } from './missing-stages.ts';
import { readOpenChange } from './open-change.ts';
import { listSourceWrites } from './source-writes.ts';
import { addSizes, fitsFastLane } from './stage.ts';

export async function stageGate(context: CallContext): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const [project, writes] of groupGuardedWrites(listSourceWrites(context.facts))) {
    if (project.settings.stages_mode === 'off') continue;
    if (isCleared(context, project, writes, readOpenChange(project.root, context.session.key))) continue;
    outcomes.push(...(await lookAgain(context, project, writes)));
  }
  return outcomes;
}

/** What is too slow for an edit that passes: git, and the transcript. Reading markers twice records nothing twice. */
async function lookAgain(context: CallContext, project: Project, all: readonly WriteTarget[]): Promise<Outcome[]> {
  const writes = await (await import('../gates/ignored-writes.ts')).dropIgnored(project, all);
  if (writes.length === 0) return [];
  if (project === context.project) await readLateMarkers(context);
  const change = readOpenChange(project.root, context.session.key);
  if (isCleared(context, project, writes, change)) return [];
  return [(await import('./stage-refusal.ts')).refuseForStages(context, project, writes, change)];
}

/** Markers that cannot be read or stored have recorded nothing, which is no reason to let the edit through. */
async function readLateMarkers(context: CallContext): Promise<void> {
  try {
    await awaitTranscript(context, context.event.call.id);
    followTranscript(context);
  } catch (error) {
    context.warnOnce(`paqad cannot record stages from the agent's replies: ${errorMessage(error)}`);
  }
}

function isCleared(
  { facts }: CallContext,
  { settings }: Project,
  writes: readonly WriteTarget[],
  change?: Change,
): boolean {
  if (!change?.stages.planning.recorded) return false;
  if (change.stages.specification.recorded) return true;
  return (
    chooseLane(change, settings) === 'fast' && fitsFastLane(addSizes(change.size, measureCall(facts.call, writes)))
  );
}
