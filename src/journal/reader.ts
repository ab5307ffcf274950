import { HOST_IDS } from '../hosts/event.ts';
import { applyRow, type Session } from '../sessions/fold.ts';
import { isLongGone } from '../sessions/liveness.ts';
import { readRows } from '../state/json-lines.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { journalPath, listJournalFiles } from './files.ts';
import { isFeedRow, type JournalRow } from './row.ts';

const FEED_LENGTH = 100;
const CHECKPOINT_EVERY_ROWS = 200;
/** Without a checkpoint, older files are left to the history pages. */
const COLD_START_FILES = 2;

type Checkpoint = {
  readonly offsets: Readonly<Record<string, number>>;
  readonly sessions: readonly Session[];
  readonly feed: readonly JournalRow[];
};

export type JournalReader = {
  readonly sessions: ReadonlyMap<string, Session>;
  /** Oldest first. Replaced, never changed in place. */
  readonly feed: readonly JournalRow[];
  /** Rows skipped because a newer paqad wrote them. */
  readonly newerRows: number;
  /** Folds the rows appended since the last call, and returns how many there were. */
  catchUp(onRow?: (row: JournalRow) => void): number;
};

/** Resumes from a cached fold, so that the cost follows what is new and not the length of the history. */
export function openJournal(
  coldStartFiles = COLD_START_FILES,
  checkpointEveryRows = CHECKPOINT_EVERY_ROWS,
): JournalReader {
  const saved = loadCheckpoint();
  const sessions = new Map(saved?.sessions.map((session) => [session.ref.key, session]));
  let offsets = saved?.offsets ?? {};
  let unsavedRows = 0;

  const reader = {
    sessions,
    feed: saved?.feed ?? [],
    newerRows: 0,
    catchUp(onRow?: (row: JournalRow) => void): number {
      let count = 0;
      const feedRows: JournalRow[] = [];
      const skip = (): void => {
        reader.newerRows += 1;
      };
      const fold = (row: JournalRow): void => {
        if (!row.session?.key) return;
        // A later release may know more hosts, in the same format.
        if (!HOST_IDS.includes(row.session.host)) return skip();
        count++;
        applyRow(sessions, row);
        if (isFeedRow(row)) feedRows.push(row);
        onRow?.(row);
      };
      const reached = filesToRead(offsets, coldStartFiles).map(
        (name) => [name, readRows(journalPath(name), offsets[name] ?? 0, fold, skip)] as const,
      );
      // Yesterday's file stays open, since a hook that started before midnight may still append to it.
      offsets = Object.fromEntries(reached.slice(-2));
      if (feedRows.length > 0) reader.feed = [...reader.feed, ...feedRows].slice(-FEED_LENGTH);

      unsavedRows += count;
      if (unsavedRows >= checkpointEveryRows && reader.newerRows === 0) {
        unsavedRows = 0;
        for (const [key, session] of sessions) if (isLongGone(session)) sessions.delete(key);
        saveCheckpoint({ offsets, sessions: [...sessions.values()], feed: reader.feed });
      }
      return count;
    },
  };
  return reader;
}

/** Folds the whole journal into the checkpoint, and returns the sessions that are not long gone. */
export function refreshCheckpoint(): ReadonlyMap<string, Session> {
  const reader = openJournal(Infinity, 0);
  reader.catchUp();
  return reader.sessions;
}

function filesToRead(offsets: Checkpoint['offsets'], coldStartFiles: number): string[] {
  const names = listJournalFiles();
  const oldest = Object.keys(offsets)[0];
  return oldest === undefined ? names.slice(-coldStartFiles) : names.filter((name) => name >= oldest);
}

// The checkpoint is only a cache: the journal can always be folded again, so its failures are not worth reporting.
function loadCheckpoint(): Checkpoint | undefined {
  try {
    return readRecord<Checkpoint>(statePath('journal-checkpoint.json'));
  } catch {
    return undefined;
  }
}

function saveCheckpoint(checkpoint: Checkpoint): void {
  try {
    writeRecord(statePath('journal-checkpoint.json'), checkpoint);
  } catch {}
}
