import { formatDuration, plural } from '../text/format.ts';
import { cutMiddle, describeItem, STATUS_MARKS } from './describe.ts';
import { isPending, SAFE, type VerdictItem } from './verdict.ts';
import type { VerifyResult } from './verify-command.ts';

const OUTPUT_LENGTH = 6000;

/** Gives a listener for `verifyProject`, which prints one line each time a check starts or ends. */
export function followProgress(print: (line: string) => void): (items: readonly VerdictItem[]) => void {
  const seen = new Map<string, string>();
  return (items) => {
    for (const item of items.filter(({ kind, name, status }) => kind === 'check' && seen.get(name) !== status)) {
      seen.set(item.name, item.status);
      print(isPending(item) ? `${STATUS_MARKS[item.status]} ${item.name}: ${item.status}` : describeLine(item));
    }
  };
}

/** The word comes last, where a reader of a long log looks. */
export function describeResult({ word, items, files }: VerifyResult): string {
  const outputs = items
    .filter(({ status, output }) => status !== 'pass' && output?.trim())
    .map(
      ({ name, command, output = '' }) =>
        `--- ${name}${command ? `: ${command}` : ''}\n${cutMiddle(output.trim(), OUTPUT_LENGTH)}\n`,
    );
  return [...outputs, ...items.map(describeLine), '', `${word} (${plural(files.length, 'changed file')})`].join('\n');
}

export function reportResult({ root, word, items, tree, head, files, work }: VerifyResult): object {
  return {
    verdict: word,
    passed: word === SAFE,
    ran: items.some(({ durationMs }) => durationMs !== undefined),
    root,
    tree: tree ?? null,
    head: head ?? null,
    change: work?.id ?? null,
    files: files.map(({ path, status, renamedFrom, uncommitted }) => ({ path, status, renamedFrom, uncommitted })),
    items,
  };
}

function describeLine(item: VerdictItem): string {
  const time = item.durationMs === undefined ? '' : `, ${formatDuration(item.durationMs)}`;
  return `${STATUS_MARKS[item.status]} ${describeItem(item)}${time}`;
}
