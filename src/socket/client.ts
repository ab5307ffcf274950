import { connect } from 'node:net';
import { parseVersioned } from '../state/records.ts';
import { socketPath } from './address.ts';
import { encodeMessage, PROTOCOL_VERSION, type Answer, type Request, type Response } from './protocol.ts';
import { readMessages } from './read-messages.ts';

/** A stopped process still accepts connections, so the dashboard has to show that it is awake. */
const RECEIPT_TIMEOUT_MS = 10_000;
const ABANDON_CHECK_MS = 250;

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
  return new Promise((resolve) => {
    const startedAt = Date.now();
    let connected = false;
    let received = false;
    const socket = connect(socketPath(), () => {
      connected = true;
      socket.write(encodeMessage(request));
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
      const response = parseVersioned(line) as (Response & { v: number }) | undefined;
      if (response?.type === 'error') giveUp(response.message);
      else if (response?.v !== PROTOCOL_VERSION) giveUp('the dashboard is another version of paqad; restart it');
      else if (response.type === 'answer') finish(response.answer);
      else received = true;
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (!connected && (code === 'ENOENT' || code === 'ECONNREFUSED')) finish({ choice: 'closed' });
    });
    socket.on('close', () => giveUp('the dashboard went away before anybody answered'));
  });
}
