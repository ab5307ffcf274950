import type { Reply } from '../hosts/adapter.ts';
import { queueMessage } from '../sessions/inbox.ts';
import type { CallContext } from './context.ts';
import { summarizeForJournal } from './journal-event.ts';

export function refuse(reason: string): Reply {
  return { action: { kind: 'refuse', reason } };
}

export function refuseForPerson({ event }: CallContext, reason: string): Reply {
  const refusal = event.call.kind === 'plan' ? 'The user sent this plan back' : 'The user refused this';
  return refuse(reason ? `${refusal}: ${reason}` : `${refusal} and gave no reason. Ask them how to go on.`);
}

/** Worded so that no model takes it for a person's refusal. */
export function refuseUnanswered(cause: string): Reply {
  return refuse(`paqad: this needs a person's approval, and ${cause}. Nobody has refused it: try again shortly.`);
}

export function refuseRetired(context: CallContext): Reply {
  const reason = `paqad: "${summarizeForJournal(context.event.call, context)}" was not carried out, because the turn ended while it waited for a person. Nobody has refused it: try again if it is still needed.`;
  // The turn that would read this reply is over, so the next one is told.
  if (context.adapter.runsOnWhileHeld) queueMessage(context.session.key, reason);
  return refuse(reason);
}
