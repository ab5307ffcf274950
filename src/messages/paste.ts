import { setTimeout as sleep } from 'node:timers/promises';
import { readInputBox, showsPaste, type InputBox, type Screen } from '../hosts/input-box.ts';
import type { Session } from '../sessions/fold.ts';
import { findSessionPane, type SessionPane } from '../tmux/find-session-pane.ts';
import { runTmux } from '../tmux/run-tmux.ts';

/** Also longer than the moment after a paste in which the hosts take Enter for a line break. */
const LOOK_AGAIN_MS = 150;
const MAX_LOOKS = 20;

export type Paste = {
  /** Goes in as one line, so that nothing but a later, checked Enter can submit it. */
  readonly text: string;
  /** The last word before the paste. False calls it off. */
  readonly commit: () => boolean;
  readonly onPasted?: () => void;
};

/** Submits a prompt in an idle agent's pane. Throws with the reason when that is not safe. */
export async function pastePrompt(session: Session, { text, commit, onPasted }: Paste): Promise<void> {
  const { pane, box } = await lookAtPane(session, true);
  if (box.isBusy) throw new Error('Its window is still busy.');
  if (!box.isEmpty) throw new Error('A half-typed draft is in its pane.');
  const oneLine = text.replace(/\s+/g, ' ').replace(/\p{Cc}/gu, '');
  if (!commit()) return;
  await pasteText(pane, oneLine, ['-p']);
  onPasted?.();

  for (let looks = 0; looks < MAX_LOOKS; looks++) {
    await sleep(LOOK_AGAIN_MS);
    const after = await lookAtPane(session, false).catch(() => undefined);
    if (after?.pane.id !== pane.id || !showsPaste(session.ref.host, after.box, oneLine)) continue;
    // tmux pastes this as Enter. A key would also go to every synchronised pane.
    await pasteText(pane, '\n', []);
    return;
  }
  throw new Error('Its pane changed while paqad typed, so Enter was not pressed. Look there.');
}

async function lookAtPane(session: Session, isBefore: boolean): Promise<{ pane: SessionPane; box: InputBox }> {
  const { pane, unknown } = await findSessionPane(session.ref);
  if (!pane) throw new Error(unknown);
  if (!pane.inFront) throw new Error('Another program has its pane.');
  const [status, capture] = await Promise.all([
    runTmux(pane.socket, ['display-message', '-p', '-t', pane.id, '#{pane_in_mode} #{pane_input_off} #{cursor_y}']),
    runTmux(pane.socket, ['capture-pane', '-p', '-e', '-t', pane.id]),
  ]);
  const [modes, inputOff, cursorRow = -1] = status.split(' ').map(Number);
  if (modes !== 0) throw new Error('Its pane is in copy mode.');
  if (inputOff !== 0) throw new Error('Input to its pane is off.');
  const screen = { rows: capture.split('\n'), cursorRow };
  const box = readInputBox(session.ref.host, screen);
  if (!box) throw new Error('Its pane shows a dialog, or something else than its prompt.');
  if (isBefore && pane.byFolder && !showsClosingMessage(screen, session)) {
    throw new Error('The Codex window in its folder may show another conversation.');
  }
  return { pane, box };
}

/** Compares letters and digits only, as the window wraps the message and draws its Markdown. */
function showsClosingMessage({ rows }: Screen, { closingMessage = '' }: Session): boolean {
  // oxlint-disable-next-line no-control-regex
  const squeeze = (text: string): string => text.replace(/\x1b\[[\d;:]*m|[^\p{L}\p{N}]/gu, '');
  const shown = squeeze(rows.join(''));
  const endings = closingMessage.split('\n').map((text) => squeeze(text).slice(-40));
  return endings
    .filter(Boolean)
    .slice(-3)
    .some((ending) => shown.includes(ending));
}

async function pasteText({ socket, id }: SessionPane, input: string, flags: readonly string[]): Promise<void> {
  const buffer = ['-b', `paqad-${process.pid}-${id}`];
  await runTmux(socket, ['load-buffer', ...buffer, '-'], { input });
  await runTmux(socket, ['paste-buffer', '-d', ...flags, ...buffer, '-t', id]);
}
