import { formatDuration, joinFirst, plural } from '../text/format.ts';
import { visibleText } from '../text/visible.ts';
import { isRunning, SAFE, type ItemStatus, type Verdict, type VerdictItem } from './verdict.ts';

const LISTED_NAMES = 3;
/** Codex cuts what a hook says at about 10,000 characters. */
const SEND_BACK_OUTPUT = 7000;

export const SEND_BACK_HEADING = 'paqad checked this turn, and it is not ready.';

export const STATUS_MARKS: Readonly<Record<ItemStatus, string>> = {
  queued: '·',
  running: '▸',
  pass: '✓',
  fail: '✗',
  inconclusive: '?',
  warn: '!',
};

/** What goes after the word: `3 checks in 11s`, or the causes. */
export function summarizeVerdict({ word, items, stale }: Pick<Verdict, 'word' | 'items' | 'stale'>): string {
  if (stale !== undefined) return `stale: ${stale}`;
  const checks = items.filter(({ kind }) => kind === 'check');
  const spent = checks.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0);
  if (word === SAFE) return `${plural(checks.length, 'check')} in ${formatDuration(spent)}`;
  return nameSome(listProblems(items).map(describeItem), '; ');
}

/** One line: the name, the cause and the labels. */
export function describeItem(item: VerdictItem): string {
  const { name, status, cause, origin, reused, waived } = item;
  const labels = [
    status === 'fail' && origin === 'before' && 'known from before the turn',
    status === 'fail' && origin === 'unknown' && 'cannot tell whether this turn caused it',
    reused && 'from a run on an identical tree',
    waived && 'waived',
  ].filter(Boolean);
  return `${name}: ${cause ?? (status === 'pass' ? 'passed' : status)}${labels.length > 0 ? ` (${labels.join(', ')})` : ''}`;
}

/** What the person reads in the agent's window. */
export function composeNotice(verdict: Verdict, namesRoot: boolean): string {
  const { word, root, items } = verdict;
  const shown = [...listProblems(items), ...items.filter(({ status }) => status === 'warn')];
  const rest = isRunning(verdict) ? ' so far. The checks go on in the background, and report on the dashboard' : '';
  const heading = `paqad${namesRoot ? ` (${root})` : ''}: ${word}${word === SAFE ? `, ${summarizeVerdict(verdict)}` : rest}`;
  const lines = shown.map((item) => `${STATUS_MARKS[item.status]} ${describeItem(item)}`);
  return visibleText([heading, ...lines].join('\n'));
}

/** What an agent is told. A person's send-back covers all that stands in the way; paqad's own passes fewer `items`. */
export function composeSendBack(verdict: Verdict, items: readonly VerdictItem[] = listProblems(verdict.items)): string {
  if (items.length === 0) return '';
  const room = Math.floor(SEND_BACK_OUTPUT / items.length);
  const parts = items.map((item) =>
    [`- ${describeItem(item)}`, item.command && `$ ${item.command}`, cutMiddle(item.output?.trim() ?? '', room)]
      .filter(Boolean)
      .join('\n'),
  );
  return [
    `${SEND_BACK_HEADING} In ${verdict.root}:`,
    ...parts,
    'Fix the cause; never skip or weaken a check. If your change is not the cause, or the user asked for this, say so and stop.',
  ].join('\n\n');
}

/** Failures first. */
export function listProblems(items: readonly VerdictItem[]): VerdictItem[] {
  const order: readonly ItemStatus[] = ['fail', 'inconclusive', 'running', 'queued'];
  return order.flatMap((wanted) => items.filter(({ status }) => status === wanted));
}

export function nameSome(names: readonly string[], separator = ', '): string {
  return joinFirst(names, LISTED_NAMES, separator);
}

/** Compilers put the first error at the start, and test runners their summary at the end. */
export function cutMiddle(text: string, limit: number): string {
  const head = Math.floor(limit / 3);
  return text.length <= limit ? text : `${text.slice(0, head)}\n[…]\n${text.slice(head - limit)}`;
}
