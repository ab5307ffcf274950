import { statIfExists } from '../../state/files.ts';
import { readLines } from '../../state/json-lines.ts';

const TAIL_BYTES = 256 * 1024;
/** A whole row, so that neither the cut first line of the tail nor text quoted inside a message can match. */
const CANCELLED_ROW = /^\{"id":"[^"]*","timestamp":"([^"]+)","type":"info","content":"Request cancelled\."\}\r?$/;

/** Esc reaches no hook, but Gemini CLI notes it in the transcript at once. */
export function wasCancelled(transcriptPath: string, since: number): boolean {
  const stats = statIfExists(transcriptPath);
  if (!stats?.isFile()) return false;
  let cancelled = false;
  readLines(transcriptPath, Math.max(0, stats.size - TAIL_BYTES), (row) => {
    cancelled ||= Date.parse(CANCELLED_ROW.exec(row)?.[1] ?? '') > since;
  });
  return cancelled;
}
