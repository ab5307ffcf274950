import { appendFileSync, mkdirSync } from 'node:fs';
import { journalFileName } from '../../src/journal/files.ts';
import type { JournalEntry } from '../../src/journal/row.ts';
import type { SessionRef } from '../../src/sessions/session-ref.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { FORMAT_VERSION } from '../../src/state/records.ts';
import type { Project } from '../support/project.ts';

const DAY_MS = 86_400_000;
const ROWS_PER_SESSION = 200;
const ROWS_PER_TURN = 20;

/** A usual day's events, and ten times that. */
export const DAY_SIZES = [1000, 10_000] as const;

/** Thirty days of sessions that have all ended. */
export function writeHistory(project: Project, rowsPerDay: number): void {
  for (let daysAgo = 29; daysAgo >= 0; daysAgo--) {
    const sessions = Array.from({ length: rowsPerDay / ROWS_PER_SESSION }, (_, n) =>
      nameSession(project, `${daysAgo}-${n}`),
    );
    const at = Date.now() - daysAgo * DAY_MS - 3_600_000;
    for (const session of sessions)
      appendRows(project, session, [...composeTurns(ROWS_PER_SESSION), { type: 'session-end' }], at);
  }
}

export function nameSession({ root }: Project, id: string, pid?: number): SessionRef {
  return {
    key: `claude-code-${id}`,
    host: 'claude-code',
    root,
    project: 'shop',
    branch: 'main',
    enforcement: 'full',
    pid,
  };
}

export function appendRows(
  { world }: Project,
  session: SessionRef,
  entries: readonly JournalEntry[],
  at = Date.now(),
): void {
  const folder = world.home.path(STATE_FOLDER, 'journal');
  const lines = entries.map((entry) => `${JSON.stringify({ v: FORMAT_VERSION, at, ...entry, session })}\n`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  appendFileSync(`${folder}/${journalFileName(at)}`, lines.join(''));
}

let rowCount = 0;

/** Turns of tool calls, each with two rows for the feed. No two rows have the same text. */
export function composeTurns(length: number): JournalEntry[] {
  return Array.from({ length }, (_, index): JournalEntry => {
    const [step, n] = [index % ROWS_PER_TURN, ++rowCount];
    const summary = `npm test -- cart${n}`;
    if (step === 0) return { type: 'prompt', text: `Raise price ${n}.` };
    if (step === 17) return { type: 'outcome', outcome: 'refuse', gate: 'stages', summary, reason: 'Plan first.' };
    if (step === 18)
      return { type: 'wait-end', id: `${n}`, kind: 'permission', summary, result: 'allowed', waitedMs: 4000 };
    if (step === 19) return { type: 'turn-end', message: `Price ${n} is raised.` };
    return step % 2 === 1 ? { type: 'tool-start', call: `${n}`, summary } : { type: 'tool-end', calls: [`${n - 1}`] };
  });
}
