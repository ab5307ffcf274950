import { runGates } from '../gates/gates.ts';
import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { CallContext } from './context.ts';
import { refuseOutcomes } from './gate-call.ts';
import { takeHandedBack } from './handed-back.ts';
import { summarizeForJournal } from './journal-event.ts';
import { refuseForPerson, refuseRetired } from './refusals.ts';

/** Offers a host's own prompt (a permission, question or plan) as a card. Without an answer the host asks as usual. */
export async function answerPrompt(context: CallContext): Promise<Reply> {
  const result = await askPerson(context);
  switch (result.choice) {
    case 'allow':
      return refuseOutcomes(context, await runGates(context)) ?? { action: { kind: 'allow' } };
    case 'answer':
      return { action: { kind: 'answer', answers: result.answers } };
    case 'refuse':
      return refuseForPerson(context, result.reason);
    case 'retired':
      return context.adapter.runsOnWhileHeld ? refuseRetired(context) : {};
    default:
      recordOwnWindowWait(context);
      return {};
  }
}

async function askPerson(context: CallContext): Promise<AskResult> {
  if (takeHandedBack(context) || !mayBeListening(socketPath())) return { choice: 'closed' };
  const { holdCall, previewCall } = await import('./hold.ts');
  const { call } = context.event;
  const describe = (note?: string): Ask => {
    if (call.kind === 'question') return { kind: 'question', questions: call.questions };
    if (call.kind === 'plan') return { kind: 'plan', text: call.text };
    return { kind: 'permission', preview: previewCall(call, context.checkout.root), note };
  };
  return holdCall(context, { describe, replacesPrompt: true });
}

function recordOwnWindowWait(context: CallContext): void {
  const { call } = context.event;
  const kind = call.kind === 'question' || call.kind === 'plan' ? call.kind : 'permission';
  const summary = summarizeForJournal(call, context);
  context.record({ type: 'wait', id: uniqueId(), kind, summary, call: fingerprintCall(call) });
}
