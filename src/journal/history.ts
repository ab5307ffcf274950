import { setImmediate as yieldToKeys } from 'node:timers/promises';
import { readLines } from '../state/json-lines.ts';
import { FORMAT_VERSION, parseVersioned } from '../state/records.ts';
import { journalFileName, journalPath, listJournalFiles } from './files.ts';
import type { JournalRow } from './row.ts';

export type HistoryQuery = {
  /** Milliseconds since 1970. */
  readonly since?: number;
  readonly limit?: number;
  /** A quick test on a row's JSON, which saves parsing most rows. */
  readonly mayMatch: (json: string) => boolean;
  readonly matches?: (row: JournalRow) => boolean;
};

/** The matching rows, newest first. */
export async function searchJournal({
  since = 0,
  limit = Infinity,
  mayMatch,
  matches,
}: HistoryQuery): Promise<JournalRow[]> {
  let found: JournalRow[] = [];
  const names = listJournalFiles().filter((name) => name >= journalFileName(since));
  for (const name of names.reverse()) {
    const ofDay: JournalRow[] = [];
    readLines(journalPath(name), 0, (json) => {
      const row = mayMatch(json) ? (parseVersioned(json) as (JournalRow & { v: number }) | undefined) : undefined;
      if (row?.v === FORMAT_VERSION && row.at >= since && (matches?.(row) ?? true)) ofDay.push(row);
    });
    found = found.concat(ofDay.reverse());
    if (found.length >= limit) break;
    await yieldToKeys();
  }
  return found.slice(0, limit);
}
