import type { Settings } from '../config/table.ts';
import { replaceFile } from '../state/files.ts';
import { readLines } from '../state/json-lines.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned } from '../state/records.ts';
import { DAY_MS } from './stamp.ts';

const MAX_ROWS = 1000;

export function pruneErrorLog({ history_days }: Settings): void {
  const path = statePath('errors.jsonl');
  const oldest = Date.now() - history_days * DAY_MS;
  const kept: string[] = [];
  let total = 0;
  readLines(path, 0, (line) => {
    total++;
    const row = parseVersioned(line) as { at?: number } | undefined;
    if ((row?.at ?? 0) >= oldest && kept.push(`${line}\n`) > MAX_ROWS) kept.shift();
  });
  if (kept.length < total) replaceFile(path, kept.join(''));
}
