import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { readIfExists, withFolder } from './files.ts';
import { FORMAT_VERSION, parseAnyVersion, rejectNewer } from './records.ts';

const NEWLINE = 0x0a;
const CHUNK_BYTES = 1024 * 1024;

/** Appends in one write, so that rows from parallel processes never interleave. */
export function appendRow(path: string, row: object): void {
  const file = withFolder(path, () => openSync(path, 'a+', 0o600));
  try {
    // A writer that was killed may have left half a line, which must not swallow this row.
    const start = endsMidLine(file) ? '\n' : '';
    writeFileSync(file, `${start}${JSON.stringify({ v: FORMAT_VERSION, ...row })}\n`);
  } finally {
    closeSync(file);
  }
}

function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = new Uint8Array(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}

/**
 * Visits each whole row from a byte offset on, and returns where the next read should start. Torn lines are skipped.
 * A newer paqad's row may take back what the others say, so without `onNewer` it makes the file unreadable.
 */
export function readRows<Row>(path: string, offset: number, visit: (row: Row) => void, onNewer?: () => void): number {
  return readLines(path, offset, (text) => {
    const row = parseAnyVersion(text);
    if (row?.v === FORMAT_VERSION) visit(row as Row);
    else if (!onNewer) rejectNewer(path, row);
    else if (row && row.v > FORMAT_VERSION) onNewer();
  });
}

/** Visits each finished line from a byte offset on, a chunk at a time. Returns the offset after the last one. */
export function readLines(path: string, offset: number, visit: (line: string) => void): number {
  const file = readIfExists(path, () => openSync(path, 'r'));
  if (file === undefined) return 0;
  try {
    const { size } = fstatSync(file);
    // A file shorter than the offset was replaced, so all of it is new.
    let position = offset > size ? 0 : offset;
    for (let wanted = CHUNK_BYTES; position < size;) {
      const chunk = Buffer.allocUnsafe(Math.min(wanted, size - position));
      const filled = readIfExists(path, () => readSync(file, chunk, 0, chunk.length, position));
      const length = chunk.subarray(0, filled).lastIndexOf(NEWLINE) + 1;
      if (length === 0 && filled !== wanted) break;
      wanted = length === 0 ? wanted * 4 : CHUNK_BYTES;
      for (const line of chunk.toString('utf8', 0, length).split('\n')) if (line) visit(line);
      position += length;
    }
    return position;
  } finally {
    closeSync(file);
  }
}
