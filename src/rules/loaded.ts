import { hasLoaded } from '../entry/loaded.ts';
import { appendRow, readRows } from '../state/json-lines.ts';
import { statIfExists } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { coversPath, type Rule } from './rule.ts';

/** One model's context: a session's own, or that of one of its subagents. */
export type Reader = { readonly sessionKey: string; readonly subagentId?: string };

/** `wasCut` says that the host has shortened a load, so the next ones have to be smaller. */
export type Loaded = { readonly keys: ReadonlySet<string>; readonly wasCut: boolean };

type Row = { readonly subagentId?: string } & (
  | { readonly keys: readonly string[]; readonly wasCut: boolean; readonly withFramework: boolean }
  | { readonly forgets: true }
);

export function readLoaded({ sessionKey, subagentId }: Reader): Loaded {
  let keys: string[] = [];
  let wasCut = false;
  readRows<Row>(loadedPath(sessionKey), 0, (row) => {
    if (row.subagentId !== subagentId) return;
    if ('forgets' in row) keys = [];
    else [keys, wasCut] = [keys.concat(row.keys), wasCut || row.wasCut];
  });
  return { keys: new Set(keys), wasCut };
}

/** What the session or any of its subagents has loaded, even if a compaction has dropped it since. */
export function readEverLoaded(sessionKey: string): Set<string> {
  const rows: Row[] = [];
  readRows<Row>(loadedPath(sessionKey), 0, (row) => rows.push(row));
  return new Set(rows.flatMap((row) => ('keys' in row ? row.keys : [])));
}

export function recordLoaded({ sessionKey, subagentId }: Reader, keys: readonly string[], wasCut: boolean): void {
  const withFramework = hasLoaded(sessionKey, subagentId);
  appendRow(loadedPath(sessionKey), { subagentId, keys, wasCut, withFramework } satisfies Row);
}

export function forgetLoaded({ sessionKey, subagentId }: Reader): void {
  const path = loadedPath(sessionKey);
  if (statIfExists(path)) appendRow(path, { subagentId, forgets: true } satisfies Row);
}

/** Gemini CLI tells hooks nothing of a compaction. The entry gate finds it in the transcript, and the rules go with it. */
export function forgetWithFramework(reader: Reader): void {
  if (hasLoaded(reader.sessionKey, reader.subagentId)) return;
  let latest = undefined as Row | undefined;
  readRows<Row>(loadedPath(reader.sessionKey), 0, (row) => {
    if (row.subagentId === reader.subagentId) latest = row;
  });
  if (latest && 'keys' in latest && latest.withFramework) forgetLoaded(reader);
}

export function findUnloaded(rules: readonly Rule[], paths: readonly string[], keys: ReadonlySet<string>): Rule[] {
  return rules.filter(
    (rule) => rule.pieces.some(({ key }) => !keys.has(key)) && paths.some((path) => coversPath(rule, path)),
  );
}

function loadedPath(sessionKey: string): string {
  return sessionStatePath(sessionKey, 'rules-loaded.jsonl');
}
