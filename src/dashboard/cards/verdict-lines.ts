import { describeStanding, listCoveredFiles, type VerdictView } from '../../review/verdict-view.ts';
import { formatClock, formatDuration, plural } from '../../text/format.ts';
import { BLANK_LINE, line, span, type Line, type Span, type Tone } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import { describeItem, STATUS_MARKS } from '../../verify/describe.ts';
import { isRunning, type ItemStatus, type Verdict, type VerdictItem } from '../../verify/verdict.ts';

const STATUS_TONES: Readonly<Record<ItemStatus, Tone>> = {
  fail: 'bad',
  inconclusive: 'attention',
  warn: 'attention',
  running: 'accent',
  queued: 'dim',
  pass: 'good',
};
const WORST_FIRST = Object.keys(STATUS_TONES);
const FILE_MARKS = { added: 'A', changed: 'M', deleted: 'D', renamed: 'R' } as const;
const FAULT = /^\s*(?:not ok|[✗✖×●])|\bFAIL|\berror\b[ :[]|Error:|^Traceback|panicked/;
const SUMMARY_LINES = 3;
const BAR = [span('│ ', 'dim')];

/** The most important first, since a small pane shows only the first few lines. Longer parts are cut to `limit`. */
export function verdictLines(view: VerdictView, limit = Infinity): Line[] {
  const { verdict } = view;
  const items = isRunning(verdict) ? verdict.items : verdict.items.toSorted(compareItems);
  const isRoutine = ({ kind, status, waived }: VerdictItem): boolean =>
    kind === 'finding' && status === 'pass' && !waived;
  const routine = items.filter(isRoutine).map(({ name }) => name);
  return [
    line(describeStanding(view), span(`  ${formatClock(verdict.finishedAt ?? verdict.startedAt)}`, 'dim')),
    ...listMarks(verdict),
    ...items.filter((item) => !isRoutine(item)).map(toItemLine),
    summarizeFiles(view),
    ...items.flatMap((item) => listOutput(item, limit)),
    ...titled('The agent says', shorten(markdownLines(verdict.message), limit)),
    ...titled('Changed files', shorten(listFiles(verdict), limit)),
    ...titled('Also checked', routine.length > 0 ? [line(span(routine.join(', '), 'dim'))] : []),
  ];
}

function compareItems(first: VerdictItem, second: VerdictItem): number {
  return WORST_FIRST.indexOf(first.status) - WORST_FIRST.indexOf(second.status);
}

function listMarks({ root, session, stale, waived, acceptedAt, sentBackAt }: Verdict): Line[] {
  const marks = [
    stale !== undefined && span(`No longer holds: ${stale}. Press r to check again.`, 'attention'),
    root !== session.root && span(`In ${root}`, 'dim'),
    sentBackAt !== undefined && span(`Sent back to the agent at ${formatClock(sentBackAt)}`, 'dim'),
    waived && span(`Waived at ${formatClock(waived.at)}${waived.why && `: ${waived.why}`}`, 'attention'),
    acceptedAt !== undefined && span(`Accepted at ${formatClock(acceptedAt)}`, 'dim'),
  ];
  return marks.flatMap((mark) => (mark ? [line(mark)] : []));
}

function toItemLine(item: VerdictItem): Line {
  const { name, status, startedAt, durationMs } = item;
  const elapsed = status === 'running' && startedAt !== undefined ? formatDuration(Date.now() - startedAt) : '';
  const time = durationMs === undefined ? elapsed : formatCheckTime(durationMs);
  const result = describeItem(item).slice(`${name}: `.length);
  return {
    gutter: [span(`  ${STATUS_MARKS[status]} `, STATUS_TONES[status])],
    spans: [
      span(name, 'strong'),
      span(time && ` ${time}`, 'dim'),
      span(`  ${result}`, status === 'pass' ? 'dim' : undefined),
    ],
  };
}

function formatCheckTime(ms: number): string {
  if (ms < 60_000) return `${(ms / 1000).toFixed(ms < 10_000 ? 1 : 0)}s`;
  return `${Math.floor(ms / 60_000)}m${formatDuration(ms % 60_000)}`;
}

/** A narrow footer has no room for `v`, so it is named here. */
function summarizeFiles({ verdict, review: { comments } }: VerdictView): Line {
  const files = listCoveredFiles(verdict);
  const count = (amount: number, label: string, tone?: Tone): Span =>
    span(amount > 0 ? `, ${amount} ${label}` : '', tone);
  return line(
    plural(files.length, 'file'),
    count(files.filter(({ uncommitted }) => uncommitted).length, 'uncommitted'),
    count(files.filter(({ blame }) => blame === 'unclear').length, 'unclear', 'attention'),
    span(comments.length > 0 ? `, ${plural(comments.length, 'unsent comment')}` : '', 'attention'),
    ...(files.length + comments.length > 0 ? [span('  v', 'accent'), span(' review')] : []),
  );
}

function listOutput({ name, status, command, output = '' }: VerdictItem, limit: number): Line[] {
  if (status === 'pass' || output.trim() === '') return [];
  const texts = output.replaceAll('\r\n', '\n').trimEnd().replace(/^\n+/, '').split('\n');
  // Passing tests often come before the first failure, and a summary after the last.
  const firstFault = texts.findIndex((text) => FAULT.test(text));
  const skipped = Math.max(0, Math.min(firstFault, texts.length - limit));
  const lines = texts.slice(skipped).map((text) => line(text));
  const kept = [
    ...(skipped > 0 ? [line(span(`… ${skipped} earlier`, 'dim'))] : []),
    ...shorten(lines, limit, firstFault < 0 ? limit - SUMMARY_LINES : SUMMARY_LINES),
  ];
  return titled(
    command === undefined ? name : `$ ${command}`,
    kept.map((text) => ({ ...text, gutter: BAR })),
  );
}

function listFiles(verdict: Verdict): Line[] {
  return listCoveredFiles(verdict).map(({ path, status, renamedFrom, uncommitted, cause, isCarried }) => ({
    gutter: [span(`${FILE_MARKS[status]} `, status === 'added' ? 'good' : status === 'deleted' ? 'bad' : 'dim')],
    spans: [
      span(renamedFrom === undefined ? path : `${renamedFrom} → ${path}`),
      span(uncommitted ? '  uncommitted' : '', 'dim'),
      span(isCarried ? '  from an earlier turn' : '', 'dim'),
      span(cause === undefined ? '' : `  unclear who changed it: ${cause}`, 'attention'),
    ],
  }));
}

function titled(title: string, lines: readonly Line[]): Line[] {
  return lines.length === 0 ? [] : [BLANK_LINE, line(span(title, 'strong')), ...lines];
}

function shorten(lines: readonly Line[], limit: number, fromEnd = 0): readonly Line[] {
  if (lines.length <= limit + 1) return lines;
  const gap = line(span(`… ${lines.length - limit} more: enter shows all`, 'dim'));
  return [...lines.slice(0, limit - fromEnd), gap, ...lines.slice(lines.length - fromEnd)];
}
