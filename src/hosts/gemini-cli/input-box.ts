import type { InputBoxLook } from '../input-box-look.ts';

/** The mark is a star in YOLO mode. */
export const geminiInputBox: InputBoxLook = {
  mark: /^ [>*](?: |$)/,
  edge: /^[─▄▀]*\s*$/,
  busy: /\(esc to cancel\b|\bExecuting Hooks?:/,
  hint: /^ {2}Type your message or @path\/to\/file\s*$/,
  foldedPaste: /^\[PastedText:\d+chars\]$/,
};
