import { createInterface } from 'node:readline/promises';
import { formatTable, hasTerminal, print, printJson } from '../cli/output.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { diffChanges } from '../snapshots/change-diffs.ts';
import { listSavedChanges } from '../snapshots/saved-change.ts';
import type { FileChange } from '../snapshots/snapshot.ts';
import { diffLines } from '../text/diff-lines.ts';
import { formatDuration, plural } from '../text/format.ts';
import { applyUndo } from './apply-undo.ts';
import { chooseChange } from './choose-change.ts';
import { listUndoWarnings, summarizeUndo } from './describe-undo.ts';
import { planUndo, type UndoPlan } from './plan-undo.ts';

export type UndoOptions = {
  readonly list?: boolean;
  readonly turn?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
};

/** Exits with 1 when a file of the change had to be left alone. */
export async function runUndo(id: string | undefined, { list, turn = false, yes, json }: UndoOptions): Promise<void> {
  const checkout = findCheckout(process.cwd());
  if (list) return printChanges(checkout, json);
  const plan = await planUndo(id === undefined ? await chooseChange(checkout, turn) : { root: checkout.root, id });
  if (!json) await printPreview(checkout, plan);
  const isAgreed = plan.steps.length > 0 && (yes || (!json && (await confirm(plan))));
  const result = isAgreed ? await applyUndo(plan) : undefined;
  const { refused } = result ?? plan;
  if (refused.length > 0) process.exitCode = 1;
  if (json) {
    const files = (result?.undone ?? plan.steps).map(describeStep);
    const { ref, label, failure } = plan;
    return printJson({
      id: ref.id,
      label,
      applied: result !== undefined,
      files,
      refused,
      failure,
      undoId: result?.ref?.id,
    });
  }
  if (!result) return;
  const late = refused.filter(({ path }) => plan.steps.some((step) => step.path === path));
  listUndoWarnings({ refused: late }).forEach(print);
  print(`${summarizeUndo(result)}${result.ref ? ` To take that back: paqad undo ${result.ref.id}` : ''}`);
}

async function printPreview(checkout: Checkout, plan: UndoPlan): Promise<void> {
  const { steps, label } = plan;
  print(steps.length > 0 ? `Undo ${label}: ${plural(steps.length, 'file')}` : `Nothing to undo of ${label}.`);
  for (const { gutter = [], spans } of diffLines(await diffChanges(checkout, steps)))
    print([...gutter, ...spans].map(({ text }) => text).join(''));
  listUndoWarnings(plan).forEach(print);
}

async function confirm({ ref }: UndoPlan): Promise<boolean> {
  if (!hasTerminal()) {
    print(`Nothing was changed. To go ahead: paqad undo ${ref.id} --yes`);
    return false;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([terminal.question('Undo? [y/N] ').catch(() => ''), closed]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

function printChanges(checkout: Checkout, json: boolean | undefined): void {
  const changes = listSavedChanges(checkout).map(({ id, kind, at, label, sessionKey, files }) => ({
    id,
    kind,
    at,
    label,
    session: sessionKey,
    files: files.map(({ path }) => path),
  }));
  if (json) return printJson({ changes });
  const rows = changes.map(({ id, at, files, label }) => [
    id,
    `${formatDuration(Date.now() - at)} ago`,
    plural(files.length, 'file'),
    label,
  ]);
  print(formatTable(rows) || 'No change is kept for this checkout.');
}

function describeStep({ path, after }: FileChange): { path: string; action: string } {
  return { path, action: after ? 'restore' : 'remove' };
}
