import { setTimeout as sleep } from 'node:timers/promises';
import { journalPath, listJournalFiles } from '../../journal/files.ts';
import type { JournalRow } from '../../journal/row.ts';
import { isProcessAlive } from '../../sessions/process-alive.ts';
import { readLines } from '../../state/json-lines.ts';
import { parseVersioned } from '../../state/records.ts';
import { plural } from '../../text/format.ts';
import { describeFinding, OPEN_WORK, type VerdictItem } from '../verdict.ts';

/** The dashboard retires a turn's holds when it ends, which takes a moment. */
const DRAIN_MS = 2000;
const POLL_MS = 50;
/** A subagent that is cut off sends no event. */
const SILENT_SUBAGENT_MS = 15 * 60 * 1000;

/** Calls that are still held and, with `countsSubagents`, subagents that the journal shows at work. */
export async function findOpenWork(sessionKey: string, countsSubagents: boolean): Promise<VerdictItem[]> {
  const holds = new Map<string, number>();
  const subagents = new Map<string, number>();
  const visit = (line: string): void => {
    const row = line.includes(sessionKey) ? (parseVersioned(line) as JournalRow | undefined) : undefined;
    if (row?.session.key !== sessionKey) return;
    if (row.type === 'wait' && row.hookPid !== undefined) holds.set(row.id, row.hookPid);
    if (row.type === 'wait-end') holds.delete(row.id);
    if (row.subagent === undefined) return;
    if (row.type === 'subagent-stop') subagents.delete(row.subagent);
    else if (row.type === 'subagent-start' || row.type === 'tool-start') subagents.set(row.subagent, row.at);
  };
  for (const name of listJournalFiles().slice(-2)) readLines(journalPath(name), 0, visit);

  const countHolds = (): number => [...holds.values()].filter(isProcessAlive).length;
  for (const until = Date.now() + DRAIN_MS; countHolds() > 0 && Date.now() < until;) await sleep(POLL_MS);
  const working = [...subagents.values()].filter((at) => countsSubagents && Date.now() - at < SILENT_SUBAGENT_MS);
  return describeOpenWork(countHolds(), working.length);
}

export function describeOpenWork(holds: number, subagents: number): VerdictItem[] {
  const open = [holds > 0 && plural(holds, 'held call'), subagents > 0 && plural(subagents, 'background subagent')];
  const named = open.filter(Boolean).join(' and ');
  return named ? [describeFinding(OPEN_WORK, 'inconclusive', `${named} may still change files`)] : [];
}
