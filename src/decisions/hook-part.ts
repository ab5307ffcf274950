import { findPaqadRuns } from '../entry/paqad-command.ts';
import { groupGuardedWrites, listGatedWrites, type CallFacts } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { Reply } from '../hosts/adapter.ts';
import { listAwaited } from './awaited.ts';
import { DECISIONS_FOLDER, listPacketIds } from './folders.ts';

export const decisionsPart: HookPart = { observe: followDecisions, gates: [decisionGate] };

/** So that observing a call and gating it share one look at the folder. */
const pausedRoots = new WeakMap<CallFacts, readonly string[]>();

async function decisionGate(context: CallContext): Promise<Outcome[]> {
  const roots = await findPausedRoots(context.facts);
  return roots.length === 0 ? [] : (await import('./pause.ts')).pauseCall(context, roots);
}

async function followDecisions(context: HookContext): Promise<Reply | undefined> {
  const { event, facts, adapter, session, project } = context;
  if (facts && event.kind !== 'after-tool') {
    const roots = await findPausedRoots(facts);
    if (roots.length > 0) (await import('./deliver.ts')).awaitPending(context, roots);
    return undefined;
  }
  if (project.enforcement === 'record' || !adapter.carriesContext(event)) return undefined;
  if (facts && mayHaveAsked(facts)) (await import('./deliver.ts')).awaitRaised(context, facts);
  const awaited = listAwaited({ key: session.key, subagent: event.subagent?.id });
  return awaited.length === 0 ? undefined : (await import('./deliver.ts')).deliverOutcomes(context, awaited);
}

/** Writes to the packets themselves are left to self-protection, which lets a person allow a repair. */
async function findPausedRoots(facts: CallFacts): Promise<readonly string[]> {
  const known = pausedRoots.get(facts);
  if (known) return known;
  const edits = listGatedWrites(facts).filter(({ relative }) => !isPacketPath(relative));
  const roots: string[] = [];
  for (const [project, writes] of groupGuardedWrites(edits)) {
    if (listPacketIds(project.root, 'pending').length === 0) continue;
    const { dropIgnored } = await import('../gates/ignored-writes.ts');
    if ((await dropIgnored(project, writes)).length > 0) roots.push(project.root);
  }
  pausedRoots.set(facts, roots);
  return roots;
}

function mayHaveAsked({ writes, shell }: CallFacts): boolean {
  return (
    writes.some(({ relative }) => isPacketPath(relative)) ||
    findPaqadRuns(shell).some(({ args }) => args[0] === 'decision')
  );
}

function isPacketPath(relative: string): boolean {
  return `${relative}/`.startsWith(`${DECISIONS_FOLDER}/`);
}
