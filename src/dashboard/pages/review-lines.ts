import { saveComment, type ReviewComment } from '../../review/comments.ts';
import type { ReviewRow } from '../../review/diff-rows.ts';
import { prepareEditor } from '../../review/open-editor.ts';
import type { VerdictBoard } from '../../review/verdict-view.ts';
import { uniqueId } from '../../text/short-hash.ts';
import type { Verdict } from '../../verify/verdict.ts';
import { startAction } from '../keys/binding.ts';
import type { Actions } from '../panel.ts';
import type { DashboardStore } from '../store.ts';

/** What can be done with the line under a review's cursor. */
export function listLineActions(board: VerdictBoard, verdict: Verdict, row: ReviewRow | undefined): Actions {
  if (!row?.spot) return {};
  const { spot, comment, editAt = 1 } = row;
  const { dashboard } = board;
  const save = (text: string): void => {
    saveComment(verdict, { ...spot, id: comment?.id ?? uniqueId(), text });
    board.refresh();
  };
  const openEditor = async (): Promise<void> => {
    await dashboard.lendTerminal(prepareEditor(verdict.root, spot.path, editAt));
    await board.check(verdict);
  };
  const edit = { run: openEditor };
  if (!comment) return { edit, comment: { prompt: spot.quote ? 'Comment' : 'Comment on the file', submit: save } };
  const reword = { label: 'edit', run: () => startRewording(dashboard.store, comment, save) };
  return { edit, comment: reword, open: reword, discard: { label: 'delete', run: () => save('') } };
}

async function startRewording(
  store: DashboardStore,
  { text }: ReviewComment,
  submit: (text: string) => void,
): Promise<void> {
  const opened = startAction(store, { prompt: 'Comment', submit });
  store.setState(({ input }) => ({ input: input && { ...input, text, cursor: text.length } }));
  await opened;
}
