import { readText, replaceFile, UnreadableRecordError } from './files.ts';
import { statePath } from './paths.ts';

export { UnreadableRecordError };

/** The version of every record and row that this release writes. */
export const FORMAT_VERSION = 1;

/** Reads a JSON file written by `writeRecord`; nothing when it does not exist. */
export function readRecord<Value>(path: string): Value | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const record = parseAnyVersion(text);
  if (record?.v === FORMAT_VERSION) return record as Value;
  rejectNewer(path, record);
  throw new UnreadableRecordError(`${path} is damaged. Delete it to start afresh.`);
}

/** Leaves a newer paqad's file alone. A session's working notes are exempt: most events rewrite one, unread. */
export function writeRecord(path: string, value: object): void {
  const text = path.startsWith(statePath('sessions')) ? undefined : readText(path);
  if (text !== undefined) rejectNewer(path, parseAnyVersion(text));
  replaceFile(path, `${JSON.stringify({ v: FORMAT_VERSION, ...value })}\n`);
}

export function rejectNewer(path: string, record: { v: number } | undefined): void {
  if (!record || record.v <= FORMAT_VERSION) return;
  throw new UnreadableRecordError(
    `${path} was written by a newer paqad (format ${record.v}). Upgrade paqad, then run \`paqad install\`.`,
  );
}

/** For a reader that can do without its record: a damaged or newer one reads as none, and is never guessed at. */
export function parseVersioned(text: string): { v: number } | undefined {
  const record = parseAnyVersion(text);
  return record?.v === FORMAT_VERSION ? record : undefined;
}

/** Nothing unless the text is a JSON object with a version. */
export function parseAnyVersion(text: string): { v: number } | undefined {
  try {
    const value = JSON.parse(text) as { v?: unknown } | null;
    return typeof value?.v === 'number' ? (value as { v: number }) : undefined;
  } catch {
    return undefined;
  }
}
