import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathInside } from '../project/checkout.ts';
import { readText, replaceFile } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import type { StoreFacts } from './create-store.ts';
import { storePath, type Store } from './store.ts';
import { isAnySessionAtWork } from './track.ts';

type Seen = { readonly lines: readonly string[]; readonly distrusted: readonly string[] };

/**
 * Copies the ignore rules that no diff would show: `.git/info/exclude` and the user's global file. A rule that appears
 * while an agent is at work is passed over, or it could hide the agent's new files. Returns the rules in force.
 */
export function copyExcludes(store: Store, { excludeFiles }: StoreFacts): string {
  const sources = [...excludeFiles, ...(store.git ? [join(store.git.commonDir, 'info/exclude')] : [])];
  const lines = sources.flatMap((path) => (readText(path) ?? '').split(/\r?\n/)).filter((line) => /^[^#]/.test(line));
  const seenPath = storePath(store, 'excludes.json');
  const seen = parseVersioned(readText(seenPath) ?? 'null') as Seen | undefined;
  const added = seen ? lines.filter((line) => !seen.lines.includes(line)) : [];
  const distrusted = [
    ...(seen?.distrusted.filter((line) => lines.includes(line)) ?? []),
    ...(added.length > 0 && isAnySessionAtWork(store) ? added : []),
  ];
  if (seen?.lines.join('\n') !== lines.join('\n')) writeRecord(seenPath, { lines, distrusted });

  const ownState = pathInside(store.top, statePath());
  const own = ['**/.paqad/ledger/', ...(ownState ? [`/${ownState}/`] : [])];
  const rules = `${[...lines.filter((line) => !distrusted.includes(line)), ...own].join('\n')}\n`;
  const copy = storePath(store, 'git/info/exclude');
  if (readText(copy) === rules) return rules;
  // Undo must know what may once have been out of sight.
  appendFileSync(storePath(store, 'past-excludes'), rules.replace(/^!.*\n/gm, ''), { mode: 0o600 });
  replaceFile(copy, rules);
  return rules;
}
