import type { FileDiff } from '../../edits/file-diff.ts';
import type { RowOf } from '../../journal/row.ts';
import { sendToAgent } from '../../messages/send.ts';
import type { ChangeRef } from '../../snapshots/saved-change.ts';
import { commandLines } from '../../text/command-lines.ts';
import { diffLines } from '../../text/diff-lines.ts';
import { textLines } from '../../text/line.ts';
import type { Dashboard } from '../dashboard.ts';
import { openUndoPreview } from '../pages/undo.ts';
import type { Card } from '../panel.ts';
import { removeCard } from '../queue.ts';

export type ShellChange = { readonly ref: ChangeRef; readonly command: string };

/** What a command has changed. It holds nothing: the command has run. */
export function shellChangeCard(
  dashboard: Dashboard,
  { session, at, detail: failure }: RowOf<'note'>,
  { ref, command }: ShellChange,
  diffs: readonly FileDiff[],
): Card {
  const id = `shell-change:${ref.id}`;
  const close = (): void => removeCard(dashboard.store, id);
  const object = (reason: string): void => {
    sendToAgent(
      dashboard,
      session,
      `paqad: the user objects to what \`${command}\` changed, which is still in place: ${reason}`,
      'message',
    );
    close();
  };
  const warning = diffs.length > 0 ? 'Files may be missing here' : 'What it changed is not known, so undo is off';
  return {
    id,
    title: 'Changed',
    session,
    since: at,
    urgency: 'open',
    tone: failure ? 'attention' : undefined,
    lines: [
      ...commandLines(command),
      ...(failure ? textLines(`${warning}: ${failure}.`, 'attention') : []),
      ...diffLines(diffs),
    ],
    actions: {
      allow: { label: 'keep', run: close },
      refuse: { label: 'object', prompt: 'Tell the agent', required: true, submit: object },
      undo: { run: () => openUndoPreview(dashboard, ref, close) },
    },
  };
}
