import type { SessionRef } from '../sessions/session-ref.ts';
import { listFolder } from '../state/files.ts';
import { appendRow } from '../state/json-lines.ts';
import { statePath } from '../state/paths.ts';
import type { JournalEntry } from './row.ts';

export function journalPath(...name: readonly string[]): string {
  return statePath('journal', ...name);
}

/** One file a day, so that pruning is deleting a file. */
export function journalFileName(at: number): string {
  // Not `toISOString`, which first loads the time zones.
  const day = new Date(at);
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${day.getUTCFullYear()}-${pad(day.getUTCMonth() + 1)}-${pad(day.getUTCDate())}.jsonl`;
}

/** Oldest first. */
export function listJournalFiles(): string[] {
  return listFolder(journalPath())
    .filter((name) => name.endsWith('.jsonl'))
    .sort();
}

export function appendToJournal(session: SessionRef, entry: JournalEntry, subagent?: string): void {
  const at = Date.now();
  appendRow(journalPath(journalFileName(at)), { at, type: entry.type, ...(entry as object), subagent, session });
}
