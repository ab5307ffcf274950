import { findCheckout } from '../../project/checkout.ts';
import type { ChangeRef } from '../../snapshots/saved-change.ts';
import { diffLines } from '../../text/diff-lines.ts';
import { plural } from '../../text/format.ts';
import { BLANK_LINE, line, span, textLines } from '../../text/line.ts';
import { listUndoWarnings, summarizeUndo } from '../../undo/describe-undo.ts';
import type { UndoPlan } from '../../undo/plan-undo.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Actions } from '../panel.ts';
import { closePage, openPage } from './stack.ts';

const PAGE_ID = 'undo';

/** Shows what an undo would do; `y` does it. Rejects, saying why, when undo is off. */
export async function openUndoPreview(dashboard: Dashboard, ref: ChangeRef, onUndone?: () => void): Promise<void> {
  const [{ planUndo }, { diffChanges }] = await Promise.all([
    import('../../undo/plan-undo.ts'),
    import('../../snapshots/change-diffs.ts'),
  ]);
  const plan = await planUndo(ref);
  const { steps, label } = plan;
  const diffs = await diffChanges(findCheckout(ref.root), steps);
  const heading = steps.length > 0 ? `Undo ${label}: ${plural(steps.length, 'file')}` : `Nothing to undo of ${label}`;
  let isStarted = false;
  const run = async (): Promise<void> => {
    if (isStarted) return;
    isStarted = true;
    await carryOut(dashboard, plan, onUndone);
  };
  const actions: Actions = steps.length > 0 ? { allow: { label: 'undo', run } } : {};
  const warnings = listUndoWarnings(plan).flatMap((text) => textLines(text, 'attention'));
  const lines = [line(span(heading, 'strong')), ...warnings, BLANK_LINE, ...diffLines(diffs)];
  openPage(dashboard.store, { id: PAGE_ID, title: 'Undo', lines, actions: () => actions });
}

async function carryOut(dashboard: Dashboard, plan: UndoPlan, onUndone?: () => void): Promise<void> {
  const { store } = dashboard;
  const result = await (await import('../../undo/apply-undo.ts')).applyUndo(plan);
  const { ref, undone } = result;
  if (undone.length > 0) onUndone?.();
  const warnings = listUndoWarnings(result).flatMap((text) => textLines(text, 'attention'));
  const actions: Actions = {
    open: { label: 'close', run: () => closePage(store) },
    ...(ref && { undo: { label: 'undo this', run: () => openUndoPreview(dashboard, ref) } }),
  };
  const lines = [
    line(span(summarizeUndo(result), undone.length > 0 ? 'good' : 'bad')),
    ...warnings,
    ...undone.map(({ path, after }) => line(span(after ? 'restored ' : 'removed  ', 'dim'), path)),
  ];
  openPage(store, { id: PAGE_ID, title: 'Undo', lines, actions: () => actions });
}
