import type { Dashboard } from '../dashboard/dashboard.ts';
import type { Span, Tone } from '../text/line.ts';
import { STATUS_MARKS } from '../verify/describe.ts';
import {
  ATTENTION,
  decideWord,
  isRunning,
  SAFE,
  VERDICT_TONES,
  type ChangedFile,
  type Verdict,
} from '../verify/verdict.ts';
import type { Review } from './comments.ts';

/** A verdict as the dashboard knows it. */
export type VerdictView = {
  readonly verdict: Verdict;
  readonly review: Review;
  /** It is green, but the files may have changed while nothing was watching. */
  readonly isUnconfirmed: boolean;
  readonly mayWaive: boolean;
};

/** What a verdict's card and pages work with. */
export type VerdictBoard = {
  readonly dashboard: Dashboard;
  /** Told after each refresh. */
  readonly listeners: Set<() => void>;
  /** The latest verdict of this one's session and checkout. */
  find(verdict: Verdict): VerdictView | undefined;
  /** Reads the stored verdicts again, and redraws what shows them. */
  refresh(): void;
  /** Compares a verdict with the files as they are now, then refreshes. */
  check(verdict: Verdict): Promise<void>;
};

/** The same for all verdicts of one session in one checkout. */
export function nameSlot({ session, root }: Verdict): string {
  return `verdict:${session.key}:${root}`;
}

/** Its checks passed, whatever has happened to the files since. */
export function wasGreen(verdict: Verdict): boolean {
  return !isRunning(verdict) && decideWord(verdict.items) === SAFE;
}

/** The turn's files, and those that earlier verdicts left open. */
export function listCoveredFiles({ files, carried }: Verdict): (ChangedFile & { readonly isCarried?: boolean })[] {
  const own = new Set(files.map(({ path }) => path));
  return [...files, ...carried.filter(({ path }) => !own.has(path)).map((file) => ({ ...file, isCarried: true }))];
}

/** The mark and the words that stand for a verdict everywhere on the screen. */
export function describeStanding({ verdict, isUnconfirmed }: VerdictView): Span & { readonly tone: Tone } {
  const { word, stale, waived } = verdict;
  if (isRunning(verdict)) return { text: '▸ Checking', tone: word === ATTENTION ? 'bad' : 'accent' };
  if (isUnconfirmed) return { text: '▸ Comparing the files', tone: 'accent' };
  if (stale !== undefined && wasGreen(verdict)) return { text: '? Stale', tone: 'attention' };
  const mark = STATUS_MARKS[word === SAFE ? 'pass' : word === ATTENTION ? 'fail' : 'inconclusive'];
  const labels = [waived && 'waived', stale !== undefined && 'stale'].filter(Boolean);
  return { text: [`${mark} ${word}`, ...labels].join(', '), tone: VERDICT_TONES[word] };
}
