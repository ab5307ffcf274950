import { isSameFinding, type Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { CallContext } from './context.ts';
import { takeHandedBack } from './handed-back.ts';
import { summarizeForJournal } from './journal-event.ts';
import { refuseOutcomes } from './outcomes.ts';
import { refuse, refuseForPerson, refuseRetired } from './refusals.ts';
import { findPermit, refreshContext, runGates } from './run-parts.ts';

/** Offers a host's own prompt (a permission, question or plan) as a card. Without an answer the host asks as usual. */
export async function answerPrompt(context: CallContext): Promise<Reply> {
  const isOurs = context.project.enforcement !== 'off' && !takeHandedBack(context);
  if (isOurs && (await isPermitted(context))) return { action: { kind: 'allow' } };
  const isHeld = isOurs && mayBeListening(socketPath());
  const asked = isHeld && context.facts.shell ? (await runGates(context)).standing : undefined;
  const result: AskResult = isHeld ? await askPerson(context) : { choice: 'closed' };
  switch (result.choice) {
    case 'allow':
      return allowUnlessStopped(await refreshContext(context), asked);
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

/** A gate always outranks a permit, and nothing answers a question or a plan in a person's place. */
async function isPermitted(context: CallContext): Promise<boolean> {
  const { call } = context.event;
  const permit = call.kind === 'question' || call.kind === 'plan' ? undefined : await findPermit(context);
  if (permit === undefined || (await runGates(context)).standing.some(({ kind }) => kind !== 'warn')) return false;
  const summary = summarizeForJournal(call, context);
  context.record({ type: 'note', topic: 'permit', word: 'allowed', tone: 'good', summary, detail: permit });
  return true;
}

/** Checks the gates again. `asked` is what they said of a command before the hold, which had its own card by then. */
async function allowUnlessStopped(context: CallContext, asked?: readonly Outcome[]): Promise<Reply> {
  const { standing } = await runGates(context);
  const unmet = standing.filter(
    (outcome) => outcome.kind === 'refuse' || (outcome.kind === 'ask' && outcome.card === 'decision'),
  );
  if (unmet.length > 0) return refuseOutcomes(context, unmet);
  const arisen = standing.find(
    (outcome) => outcome.kind === 'ask' && asked?.every((known) => !isSameFinding(known, outcome)),
  );
  if (!arisen) return { action: { kind: 'allow' } };
  return refuse(
    `paqad: things changed while this waited. ${arisen.reason}\nSend it again, and the user will be asked about that.`,
  );
}

async function askPerson(context: CallContext): Promise<AskResult> {
  const { holdCall, previewCall, describeRemembering } = await import('./hold.ts');
  const { call } = context.event;
  const describe = (note?: string): Ask => {
    if (call.kind === 'question') return { kind: 'question', questions: call.questions };
    if (call.kind === 'plan') return { kind: 'plan', text: call.text };
    return {
      kind: 'permission',
      preview: previewCall(call, context.project.root),
      note,
      ...describeRemembering(context),
    };
  };
  return holdCall(context, { describe, replacesPrompt: true });
}

function recordOwnWindowWait(context: CallContext): void {
  const { call } = context.event;
  const kind = call.kind === 'question' || call.kind === 'plan' ? call.kind : 'permission';
  const summary = summarizeForJournal(call, context);
  context.record({ type: 'wait', id: uniqueId(), kind, summary, call: fingerprintCall(call) });
}
