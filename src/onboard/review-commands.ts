import { plural } from '../text/format.ts';
import { makeVisible } from '../text/visible.ts';
import type { Runnable } from '../trust/approved.ts';
import { runnableLines } from '../trust/runnable-lines.ts';
import type { SetupOptions } from './questions.ts';

export type Review = { readonly approved: readonly Runnable[]; readonly unapproved: readonly Runnable[] };

/** Shows the items whole and takes the person's word. Silence approves nothing. */
export async function reviewCommands(items: readonly Runnable[], options: SetupOptions): Promise<Review> {
  const { yes, dryRun, questions, print } = options;
  if (items.length === 0) return { approved: [], unapproved: [] };
  const rows = runnableLines(items).map(({ gutter = [], spans }) =>
    makeVisible(
      [...gutter, ...spans]
        .map(({ text }) => text)
        .join('')
        .replaceAll('\t', '  '),
    ),
  );
  print(`paqad runs these as you, to judge each change:\n\n${rows.map((row) => `  ${row}`.trimEnd()).join('\n')}\n`);
  const isApproved = !dryRun && (yes || (await questions?.confirm(`Approve ${countItems(items)}?`)));
  return isApproved ? { approved: items, unapproved: [] } : { approved: [], unapproved: items };
}

export function countItems(items: readonly Runnable[]): string {
  const checks = items.filter(({ kind }) => kind === 'check').length;
  const scripts = items.length - checks;
  return [checks && plural(checks, 'command'), scripts && plural(scripts, 'rule script file')]
    .filter(Boolean)
    .join(' and ');
}
