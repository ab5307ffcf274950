import { closest } from 'fastest-levenshtein';
import { ulid } from 'ulid';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import { errorMessage } from '../text/format.ts';
import { CATEGORIES } from './categories.ts';
import { packetPath } from './folders.ts';
import { logDecision } from './ledger-rows.ts';
import { formatPacket, MAX_OPTIONS, MAX_PACKET_KB, parsePacket, type PacketFields } from './packet.ts';
import { listPendingDecisions } from './store.ts';
import { writePacket } from './write-packet.ts';

const MAX_PENDING = 20;
/** Half of a packet, so that there is room for the answer. */
const MAX_QUESTION_KB = MAX_PACKET_KB / 2;

/** The flags of `decision create`. Options and trade-offs are `key=text`. */
export type DecisionRequest = {
  readonly category: string;
  readonly title: string;
  readonly context: string;
  readonly option: readonly string[];
  readonly tradeOff?: readonly string[];
  readonly recommendation?: string;
  readonly recommendationReason?: string;
};

export function createDecision(
  root: string,
  request: DecisionRequest,
  author?: LedgerAuthor,
): { id: string; path: string } {
  const { category, title, context, recommendation = null, recommendationReason } = request;
  if (!CATEGORIES.includes(category)) {
    const nearest = closest(category.slice(0, 100), CATEGORIES);
    throw new Error(`"${category}" is no category. Did you mean "${nearest}"? They are: ${CATEGORIES.join(', ')}.`);
  }
  if (context.trim() === '') throw new Error('--context is empty. Say what the user needs to know in order to choose.');
  if (recommendationReason && !recommendation) throw new Error('--recommendation-reason needs --recommendation.');
  const id = `D-${ulid()}`;
  const text = formatPacket({
    id,
    category,
    title,
    context,
    options: composeOptions(request),
    recommendation,
    recommendation_reason: recommendationReason,
    created_at: new Date().toISOString(),
    status: 'pending',
    asked_by: author?.key,
  });
  checkPacket(text);
  if (listPendingDecisions(root).length >= MAX_PENDING) {
    throw new Error(`${MAX_PENDING} decisions are pending already. Wait for their answers first.`);
  }
  const path = packetPath(root, 'pending', id);
  logDecision(root, { type: 'decision-opened', decision: id, summary: `asked "${title}"` }, author);
  writePacket(root, path, text);
  return { id, path };
}

function composeOptions({ option, tradeOff = [], recommendation }: DecisionRequest): PacketFields[] {
  if (option.length < 2 || option.length > MAX_OPTIONS) {
    throw new Error(`A decision needs 2 to ${MAX_OPTIONS} of --option key=label, not ${option.length}.`);
  }
  const options = option.map((pair) => splitPair('--option', pair));
  const tradeOffs = tradeOff.map((pair) => splitPair('--trade-off', pair));
  const keys = options.map(({ key }) => key);
  const stray = [recommendation, ...tradeOffs.map(({ key }) => key)].find(
    (key) => key !== undefined && !keys.includes(key),
  );
  if (stray !== undefined) throw new Error(`"${stray}" is not the key of an option. They are: ${keys.join(', ')}.`);
  return options.map(({ key, text }) => ({
    option_key: key,
    label: text,
    trade_off: tradeOffs.flatMap((given) => (given.key === key ? given.text : [])).join('\n') || undefined,
  }));
}

function splitPair(flag: string, pair: string): { key: string; text: string } {
  const [, key, text] = /^([^=]*)=(.*)$/s.exec(pair)?.map((part) => part.trim()) ?? [];
  if (!key || !text) throw new Error(`${flag} needs key=text, not "${pair}".`);
  return { key, text };
}

function checkPacket(text: string): void {
  try {
    if (Buffer.byteLength(text) > MAX_QUESTION_KB * 1024) throw new Error(`it is larger than ${MAX_QUESTION_KB} kB`);
    parsePacket(text);
  } catch (error) {
    throw new Error(`The decision was not created: ${errorMessage(error)}.`, { cause: error });
  }
}
