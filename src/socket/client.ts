import { connect } from 'node:net';
import { parseAnyVersion } from '../state/records.ts';
import { socketPath } from './address.ts';
import { encodeMessage, PROTOCOL_VERSION, type Answer, type Request, type Response } from './protocol.ts';
import { MAX_MESSAGE_CHARACTERS, readMessages } from './read-messages.ts';

/** A stopped process still accepts connections, so the dashboard has to show that it is awake. */
const RECEIPT_TIMEOUT_MS = 10_000;
const ABANDON_CHECK_MS = 250;
const OTHER_VERSION = 'the dashboard is another version of paqad; restart it';

export type AskResult =
  | Answer
  /** No dashboard is running. */
  | { readonly choice: 'closed' }
  | { readonly choice: 'unanswered'; readonly cause: string };

export type AskLimits = {
  /** Milliseconds since 1970. */
  readonly deadline: number;
  /** Polled; true once nobody needs the answer any more. */
  readonly isAbandoned?: () => boolean;
};

/** Puts a card on the dashboard and waits. Never rejects: every failure is a result that approves nothing. */
export function askDashboard(request: Request, { deadline, isAbandoned }: AskLimits): Promise<AskResult> {
  const message = encodeMessage(request);
  if (message.length > MAX_MESSAGE_CHARACTERS) {
    const cause = `it is too large for a card (over ${MAX_MESSAGE_CHARACTERS / 2 ** 20} MB), so make it smaller`;
    return Promise.resolve({ choice: 'unanswered', cause });
  }
  return new Promise((resolve) => {
    const startedAt = Date.now();
    let connected = false;
    let received = false;
    const socket = connect(socketPath(), () => {
      connected = true;
      socket.write(message);
    });

    const finish = (result: AskResult): void => {
      clearInterval(watch);
      socket.destroy();
      resolve(result);
    };
    const giveUp = (cause: string): void => finish({ choice: 'unanswered', cause });
    const watch = setInterval(() => {
      if (Date.now() >= deadline) giveUp('nobody answered before the deadline');
      else if (!received && Date.now() - startedAt > RECEIPT_TIMEOUT_MS) giveUp('the dashboard is not responding');
      else if (isAbandoned?.()) finish({ choice: 'retired' });
    }, ABANDON_CHECK_MS);

    readMessages(socket, (line) => {
      const response = parseAnyVersion(line) as (Response & { v: number }) | undefined;
      if (response?.type === 'error') giveUp(response.message);
      else if (response?.v !== PROTOCOL_VERSION) giveUp(OTHER_VERSION);
      else if (response.type !== 'answer') received = true;
      else if (isAnswer(response.answer)) finish(response.answer);
      else giveUp(OTHER_VERSION);
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (!connected && (code === 'ENOENT' || code === 'ECONNREFUSED')) finish({ choice: 'closed' });
    });
    socket.on('close', () => giveUp('the dashboard went away before anybody answered'));
  });
}

function isAnswer(answer: Answer | undefined): boolean {
  if (answer?.choice === 'refuse') return typeof answer.reason === 'string';
  if (answer?.choice === 'answer') return Array.isArray(answer.answers) && answer.answers.every(Array.isArray);
  return answer?.choice === 'allow' || answer?.choice === 'hand-back' || answer?.choice === 'retired';
}
