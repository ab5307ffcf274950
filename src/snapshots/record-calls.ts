import type { CallFacts } from '../gates/facts.ts';
import type { HookContext } from '../hook/context.ts';
import { summarizeForJournal } from '../hook/journal-event.ts';
import { readMode } from '../project/mode.ts';
import { keepsEvidence, type Project } from '../project/project.ts';
import { errorMessage } from '../text/format.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { uniqueId } from '../text/short-hash.ts';
import { copyFile } from './copies.ts';
import { nameCall, noteOpenCall, type OpenCall } from './open-calls.ts';
import { planWatches, type Watch } from './plan-call.ts';
import { locateStore } from './store.ts';
import { addRoot, appendToTrack, readTrack, type CallEnd, type CallStart, type Sighting } from './track.ts';

const MAX_COPIES = 500;

/** A command is watched by snapshots. An edit tool names its files, so copies of them do, and git is not started. */
export async function recordStart(context: HookContext, facts: CallFacts): Promise<void> {
  const { session, event } = context;
  for (const watch of planWatches(context, facts)) {
    const { project } = watch;
    const call = describeCall(context, facts, watch);
    const start = { ...call, ...(await sight(context, project, call)), at: call.at };
    appendToTrack(locateStore(project), session.key, start);
    const open = { root: project.root, start, hookPid: process.pid, subagent: event.subagent?.id };
    noteOpenCall(session.key, nameCall(facts.call), open);
    if (keepsEvidence(project)) addRoot(session.key, 'touched', project.root);
  }
}

export async function recordEnd(context: HookContext, open: OpenCall, finished: boolean): Promise<void> {
  const { start, root } = open;
  const project = context.projectAt(root);
  const end: CallEnd = { type: 'end', id: start.id, finished, ...(await sight(context, project, start, open)) };
  appendToTrack(locateStore(project), context.session.key, end);
  if (keepsEvidence(project)) addRoot(context.session.key, 'touched', root);
  if (start.kind === 'command' && (end.snapshot !== start.snapshot || !end.snapshot)) {
    const { reportCommand } = await import('./report-command.ts');
    await reportCommand(context, project, { from: start, to: end, call: start, finished }, readMode(root) === 'step');
  }
}

/** For a call whose start was missed, or that was given up for lost: it is measured from the last snapshot. */
export async function recordLateEnd(context: HookContext, facts: CallFacts): Promise<void> {
  for (const watch of planWatches(context, facts).filter(({ project }) => keepsEvidence(project))) {
    const store = locateStore(watch.project);
    const { snapshot, branch } = readTrack(store, context.session.key).findLast((row) => row.snapshot) ?? {};
    const call = describeCall(context, facts, watch);
    const failure = snapshot ? undefined : `paqad did not see the start of \`${call.summary}\``;
    const start = { ...call, kind: 'command', snapshot, branch, failure } as const;
    appendToTrack(store, context.session.key, start);
    await recordEnd(context, { root: watch.project.root, start, hookPid: process.pid - 1 }, false);
  }
}

function describeCall(context: HookContext, { call }: CallFacts, { named, opaque }: Watch): CallStart {
  const kind = call.kind === 'edit' ? 'edit' : 'command';
  const summary = summarizeForJournal(call, context);
  return { type: 'start', id: uniqueId(), at: Date.now(), kind, summary, named, opaque, hostPid: context.session.pid };
}

async function sight(context: HookContext, project: Project, call: CallStart, ending?: OpenCall): Promise<Sighting> {
  let seen: Sighting = { at: Date.now() };
  if (call.kind === 'command') {
    const { sightCommand } = await import('./sight-command.ts');
    seen = await sightCommand(context, project, ending);
  }
  if (!seen.snapshot || (ending && !call.snapshot)) seen = { ...seen, ...copyNamed(project, call, seen) };
  if (seen.failure) {
    context.warnOnce(`paqad cannot tell what changes in ${project.name}: ${maskedExcerpt(seen.failure, 300)}.`);
  }
  return seen;
}

function copyNamed(project: Project, { named }: CallStart, { failure }: Sighting): Partial<Sighting> {
  try {
    const store = locateStore(project);
    const copies = named.slice(0, MAX_COPIES).map((path) => copyFile(store, path));
    const overLimit = named.length > MAX_COPIES ? `one call wrote more than ${MAX_COPIES} files` : undefined;
    return { copies, failure: failure ?? overLimit };
  } catch (error) {
    return { failure: failure ?? `a file could not be copied: ${errorMessage(error)}` };
  }
}
