import type { ReviewRow } from '../../review/diff-rows.ts';
import { jumpToLine } from '../keys/move.ts';
import type { Action, Actions } from '../panel.ts';
import type { DashboardStore } from '../store.ts';
import { showToast } from '../toast.ts';

type Test = (row: ReviewRow) => boolean;

const isChange: Test = ({ kind }) => kind === 'change' || kind === 'comment';
const isHeading: Test = ({ kind }) => kind === 'heading';

/** Gives the ways to move through one review from a line. It remembers the last search. */
export function createMoves(store: DashboardStore): (rows: readonly ReviewRow[], cursor: number) => Actions {
  let sought = '';
  return (rows, cursor) => {
    const go = (index: number, otherwise: string): void =>
      index < 0 ? showToast(store, otherwise, 'dim') : jumpToLine(store, index);
    const findNext = (test: Test): number => rows.findIndex((row, index) => index > cursor && test(row));
    const next = (test: Test, noun: string): Action => ({ run: () => go(findNext(test), `No ${noun} below.`) });
    const previous = (test: Test, noun: string): Action => ({
      run: () => go(rows.slice(0, cursor).findLastIndex(test), `No ${noun} above.`),
    });
    const toSameFile = (kind: ReviewRow['kind']): Action => ({
      run() {
        const same = rows.findIndex((row) => row.kind === kind && row.spot?.path === rows[cursor]?.spot?.path);
        go(same < 0 ? rows.findIndex((row) => row.kind === kind) : same, 'No file was changed.');
      },
    });
    const search = (text: string): void => {
      sought = text || sought;
      const holds: Test = ({ kind, line }) =>
        kind !== undefined && line.spans.some((part) => part.text.toLowerCase().includes(sought.toLowerCase()));
      const below = findNext(holds);
      go(below < 0 ? rows.findIndex(holds) : below, `"${sought}" is not in this diff.`);
    };
    return {
      nextChange: next(isChange, 'change'),
      previousChange: previous(isChange, 'change'),
      nextFile: next(isHeading, 'file'),
      previousFile: previous(isHeading, 'file'),
      ...(rows[cursor]?.kind === 'entry' ? { open: toSameFile('heading') } : { listFiles: toSameFile('entry') }),
      search: { prompt: sought ? `Search (enter: ${sought})` : 'Search', required: !sought, submit: search },
    };
  };
}
