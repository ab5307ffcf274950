import { plural } from '../text/format.ts';
import type { UndoResult } from './apply-undo.ts';
import type { UndoPlan } from './plan-undo.ts';

/** What a preview says besides the files that would change. */
export function listUndoWarnings({ refused, failure }: Pick<UndoPlan, 'refused' | 'failure'>): string[] {
  return [
    ...(failure ? [`Files may be missing here: ${failure}.`] : []),
    ...refused.map(({ path, reason }) => `${path} stays as it is: ${reason}.`),
  ];
}

export function summarizeUndo({ undone, refused }: UndoResult): string {
  const left = refused.length > 0 ? `, and left ${plural(refused.length, 'file')} alone` : '';
  return `Undid ${plural(undone.length, 'file')}${left}.`;
}
