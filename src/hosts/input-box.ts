import { stripVTControlCharacters } from 'node:util';
import { claudeInputBox } from './claude-code/input-box.ts';
import { codexInputBox } from './codex-cli/input-box.ts';
import type { HostId } from './event.ts';
import { geminiInputBox } from './gemini-cli/input-box.ts';
import type { InputBoxLook } from './input-box-look.ts';

/** A terminal's rows, with their colour codes, and the row that has the cursor. */
export type Screen = { readonly rows: readonly string[]; readonly cursorRow: number };

export type InputBox = {
  /** Without white space, which wrapping changes. */
  readonly text: string;
  readonly isEmpty: boolean;
  readonly isBusy: boolean;
};

const LOOKS: Readonly<Record<HostId, InputBoxLook>> = {
  'claude-code': claudeInputBox,
  'codex-cli': codexInputBox,
  'gemini-cli': geminiInputBox,
};

const ROWS_ABOVE_WITH_STATUS = 7;

/** The host's prompt for its model, when the cursor is in it. Nothing for a dialog, shell mode or an unknown screen. */
export function readInputBox(host: HostId, { rows: styled, cursorRow }: Screen): InputBox | undefined {
  const look = LOOKS[host];
  const rows = styled.map((row) => stripVTControlCharacters(row));
  const first = rows.findLastIndex((row, index) => index <= cursorRow && look.mark.test(row));
  const later = rows.slice(first + 1, cursorRow + 1);
  const isFramed = [rows[first - 1], rows[cursorRow + 1]].every((row) => row !== undefined && look.edge.test(row));
  if (first === -1 || !isFramed || !later.every((row) => /^(?: {2}|$)/.test(row))) return undefined;

  const opening = (rows[first] ?? '').replace(look.mark, '');
  const isHint = look.hint?.test(opening) ?? isDimHint(styled.slice(0, first + 1), opening);
  const text = [isHint ? '' : opening, ...later].join('').replace(/\s/g, '');
  const around = [...rows.slice(Math.max(first - ROWS_ABOVE_WITH_STATUS, 0), first), ...rows.slice(cursorRow + 1)];
  return { text, isEmpty: text === '' && later.length === 0, isBusy: around.some((row) => look.busy.test(row)) };
}

/** Whether the box shows what the host says pasted text became. */
export function showsPaste(host: HostId, { text }: InputBox, pasted: string): boolean {
  // A tall box scrolls.
  return text !== '' && (pasted.replace(/\s/g, '').endsWith(text) || LOOKS[host].foldedPaste?.test(text) === true);
}

/** A hint is dim, apart from a first letter that may lie under the cursor. A style carries over from row to row. */
function isDimHint(rowsToHere: readonly string[], opening: string): boolean {
  let isDim = false;
  let dimText = '';
  // oxlint-disable-next-line no-control-regex
  for (const [piece, codes] of rowsToHere.join('\n').matchAll(/\x1b\[([\d;:]*)m|[^]/gu)) {
    if (piece === '\n') dimText = '';
    else if (codes === undefined) dimText += isDim ? piece : '';
    else
      for (const code of codes.replace(/\b[345]8;(?:5;\d+|2;\d+;\d+;\d+)/g, 'colour').split(';'))
        isDim = code === '2' || (isDim && !['', '0', '22'].includes(code));
  }
  const shown = opening.trim();
  return shown.length > 1 && dimText.trimEnd().endsWith(shown.slice(1));
}
