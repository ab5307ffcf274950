import { findCheckout } from '../project/checkout.ts';
import { uniqueId } from '../text/short-hash.ts';
import { mayBeListening, socketPath } from './address.ts';
import { askDashboard, type AskResult } from './client.ts';

export type ScriptOption = { readonly key: string; readonly label: string };

export type ScriptAnswer = {
  readonly result: 'yes' | 'option' | 'no' | 'no-dashboard' | 'no-answer';
  readonly option?: string;
  readonly reason?: string;
};

/** 2 is kept for a mistake in the call. */
export const EXIT_CODES: Readonly<Record<ScriptAnswer['result'], number>> = {
  yes: 0,
  option: 0,
  no: 1,
  'no-dashboard': 3,
  'no-answer': 4,
};

export async function askFromScript(
  question: string,
  options: readonly ScriptOption[],
  timeoutSecs: number,
): Promise<ScriptAnswer> {
  if (!mayBeListening(socketPath())) return { result: 'no-dashboard' };
  const { root, name } = findCheckout(process.cwd());
  const request = { id: uniqueId(), ask: { kind: 'script', question, options, project: { root, name } } } as const;
  return toAnswer(await askDashboard(request, { deadline: Date.now() + timeoutSecs * 1000 }));
}

function toAnswer(result: AskResult): ScriptAnswer {
  switch (result.choice) {
    case 'allow':
      return { result: 'yes' };
    case 'answer':
      return { result: 'option', option: result.answers[0]?.[0] };
    case 'refuse':
      return { result: 'no', reason: result.reason };
    case 'closed':
      return { result: 'no-dashboard' };
    default:
      return { result: 'no-answer', reason: result.choice === 'unanswered' ? result.cause : 'the card was dismissed' };
  }
}
