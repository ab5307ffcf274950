import { findPaqadRuns } from '../entry/paqad-command.ts';
import { findRunFolder } from '../entry/run-folder.ts';
import type { CallFacts } from '../gates/facts.ts';
import type { HookContext } from '../hook/context.ts';
import type { Reply } from '../hosts/adapter.ts';
import { awaitDecision, takeAwaited, type Awaited, type Listener } from './awaited.ts';
import { wasDeliveredByWait } from './ledger-rows.ts';
import { describeOutcome, nameDecision, readDecisionOutcome } from './outcome.ts';
import type { Settlement } from './settlements.ts';
import { listPendingDecisions, type PendingDecision } from './store.ts';

/** A session that a decision pauses is owed its answer. */
export function awaitPending(context: HookContext, roots: readonly string[]): void {
  for (const root of roots) for (const decision of listPendingDecisions(root)) awaitInSession(context, root, decision);
}

/** So is the one that raised it, by a command or by writing the packet, or that waited for it in vain. */
export function awaitRaised(context: HookContext, { shell, writes }: CallFacts): void {
  const runs = findPaqadRuns(shell).filter(({ args }) => args[0] === 'decision');
  const projects = runs.map((run) => context.projectAt(findRunFolder(run, context.project.root)));
  for (const { root } of new Set([...projects, ...writes.map(({ project }) => project)])) {
    for (const decision of listPendingDecisions(root)) {
      const askedBy = decision.packet?.askedBy;
      const isOwn =
        (askedBy ? askedBy === context.session.key : runs.some(({ args }) => args[1] === 'create')) ||
        runs.some(({ args }) => args.includes(decision.id)) ||
        writes.some(({ path }) => path === decision.path);
      if (isOwn) awaitInSession(context, root, decision);
    }
  }
}

/** Tells the agent, once, how each decision that it awaits has ended. */
export function deliverOutcomes(context: HookContext, awaited: readonly Awaited[]): Reply {
  const texts = awaited.flatMap(({ root, id, since }) => {
    const outcome = readDecisionOutcome(root, id);
    if (outcome.status === 'pending' || !markTold(context, root, id, outcome.settlement)) return [];
    if (wasDeliveredByWait(root, id, context.session.key, since)) return [];
    return `paqad: ${describeOutcome(id, outcome.settlement)}`;
  });
  return { context: texts.join('\n\n') };
}

/** False when another hook of this agent has told it. */
export function markTold(context: HookContext, root: string, id: string, settlement?: Settlement): boolean {
  if (!takeAwaited(findListener(context), root, id)) return false;
  context.record({
    type: 'note',
    topic: 'decision',
    word: settlement ? (settlement.answer ? 'answered' : 'discarded') : 'vanished',
    tone: settlement ? 'good' : 'bad',
    summary: settlement ? nameDecision(settlement) : `decision ${id} left pending/ without an answer`,
  });
  return true;
}

/** A subagent may have ended by the time of the answer, so its session is told too. */
function awaitInSession(context: HookContext, root: string, decision: PendingDecision): void {
  awaitDecision({ key: context.session.key }, root, decision);
  if (context.event.subagent) awaitDecision(findListener(context), root, decision);
}

function findListener({ session, event }: HookContext): Listener {
  return { key: session.key, subagent: event.subagent?.id };
}
