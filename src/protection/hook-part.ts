import { listEditedPaths } from '../edits/file-edit.ts';
import { findPaqadRuns } from '../entry/paqad-command.ts';
import type { CallFacts } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import type { ToolCall } from '../hosts/event.ts';
import { isReadOnly } from '../shell/analysis.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { statIfExists } from '../state/files.ts';
import { askedCallPath, describeChange, isNewPacket, type Breach } from './breach.ts';
import { listDashboards } from './dashboards.ts';
import { createReachFinder } from './reach.ts';

export const protectionPart: HookPart = {
  observe: recordApprovedCall,
  gates: [protectionGate],
  beforeRun: noteAskedCall,
};

/** A card lists this many reasons, and counts the rest. */
const MAX_REASONS = 8;

/** What the gate asked about, for `beforeRun`. */
const askedPaths = new WeakMap<CallFacts, readonly string[]>();

async function protectionGate(context: CallContext): Promise<Outcome[]> {
  const breaches = await findBreaches(context);
  if (breaches.length === 0) return [];
  askedPaths.set(context.facts, [...new Set(breaches.flatMap(({ paths }) => paths ?? []))]);
  const reasons = [...new Set(breaches.map(({ reason }) => reason))];
  const others = reasons.length > MAX_REASONS ? [`And ${reasons.length - MAX_REASONS} more like these.`] : [];
  const reason = [...reasons.slice(0, MAX_REASONS), ...others].join('\n');
  const ranges = breaches.flatMap(({ range }) => range ?? []);
  return [{ kind: 'ask', card: 'guard', gate: 'self-protection', reason, ranges }];
}

async function findBreaches(context: CallContext): Promise<Breach[]> {
  const { project, facts } = context;
  const { call, shell } = facts;
  if (call.kind !== 'edit' && call.kind !== 'shell') return [];
  if (shell && isReadOnly(shell) && findPaqadRuns(shell).length === 0) return [];
  const guardsState = project.enforcement === 'inbox' && mayBeListening(socketPath()) && listDashboards().length > 0;
  const findReached = createReachFinder(context, guardsState);
  if (call.kind === 'shell') {
    const { findShellBreaches } = await import('./shell-rules.ts');
    return shell ? findShellBreaches({ context, command: call.command, shell, findReached, guardsState }) : [];
  }
  const changes = listEditedPaths(call.edits).flatMap((path) => {
    const place = findReached(path);
    return place && !isNewPacket(place) ? describeChange(project.root, place) : [];
  });
  if (!call.edits.some((edit) => edit.kind === 'delete' || (edit.kind === 'patch' && edit.moveTo))) return changes;
  return [...changes, ...(await (await import('./rule-removals.ts')).findRuleRemovals(context))];
}

/** The call runs only if a person allows it, on the dashboard or at the host's prompt. */
async function noteAskedCall(context: CallContext): Promise<void> {
  const paths = askedPaths.get(context.facts);
  if (paths) (await import('./approved-calls.ts')).noteCall(notePath(context, context.event.call), paths);
}

async function recordApprovedCall(context: HookContext): Promise<void> {
  if (context.event.kind !== 'after-tool') return;
  const path = notePath(context, context.event.call);
  if (statIfExists(path)) (await import('./approved-calls.ts')).recordCall(path);
}

function notePath({ session }: HookContext, call: ToolCall): string {
  return askedCallPath(session.key, fingerprintCall(call));
}
