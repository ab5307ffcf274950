import { readText, replaceFile } from './files.ts';

/** The version of every record and row that this release writes. */
export const FORMAT_VERSION = 1;

/** A stored file that this release must not guess at or overwrite. */
export class UnreadableRecordError extends Error {}

/** Reads a JSON file written by `writeRecord`; nothing when it does not exist. */
export function readRecord<Value>(path: string): Value | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const record = parseVersioned(text);
  if (record?.v === FORMAT_VERSION) return record as Value;
  throw new UnreadableRecordError(
    record && record.v > FORMAT_VERSION
      ? `${path} was written by a newer paqad (format ${record.v}). Upgrade paqad, then run \`paqad install\`.`
      : `${path} is damaged. Delete it to start afresh.`,
  );
}

export function writeRecord(path: string, value: object): void {
  replaceFile(path, `${JSON.stringify({ v: FORMAT_VERSION, ...value })}\n`);
}

/** Nothing unless the text is a JSON object with a version. */
export function parseVersioned(text: string): { v: number } | undefined {
  try {
    const value = JSON.parse(text) as { v?: unknown } | null;
    return typeof value?.v === 'number' ? (value as { v: number }) : undefined;
  } catch {
    return undefined;
  }
}
