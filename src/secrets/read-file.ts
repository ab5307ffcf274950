import { closeSync, lstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { errorCode } from '../state/files.ts';

export const MAX_FILE_BYTES = 10 * 1024 * 1024;

export type SkipCause = 'binary' | 'over 10 MB' | 'unreadable';
export type FileText = { readonly text: string; readonly skipped?: SkipCause };

/** As far as git looks for a NUL. */
const BINARY_PROBE_BYTES = 8000;

/** A file's text. What is gone, a link or a folder has none. */
export function readScannable(path: string): FileText {
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) return { text: '' };
    if (stats.size <= MAX_FILE_BYTES) return decode(readFileSync(path));
    return { text: '', skipped: decode(readStart(path)).skipped ?? 'over 10 MB' };
  } catch (error) {
    return /^(?:ENOENT|ENOTDIR)$/.test(errorCode(error) ?? '') ? { text: '' } : { text: '', skipped: 'unreadable' };
  }
}

function readStart(path: string): Buffer {
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(BINARY_PROBE_BYTES)];
  try {
    return start.subarray(0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

function decode(bytes: Buffer): FileText {
  // PowerShell saves text as UTF-16.
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { text: bytes.toString('utf16le', 2) };
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return { text: '', skipped: 'binary' };
  return { text: bytes.toString('utf8').replace(/^\uFEFF/, '') };
}
