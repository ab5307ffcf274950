import type { FileEdit } from './file-edit.ts';
import { nameLineEnding, toCrLf, toLineFeeds } from './line-endings.ts';

export type Replacement = Extract<FileEdit, { kind: 'replace' }>;

/** Replaces each occurrence literally, and counts them. Agents write LF whatever the file has. */
export function replaceEverywhere(before: string, edit: Replacement): { count: number; after: string } {
  const { keepsFileStyle, deletesLineBreak } = edit.habits ?? {};
  const crlf = keepsFileStyle ? before.includes('\r\n') : nameLineEnding(before) === 'CRLF';
  const normalize = crlf || keepsFileStyle ? toLineFeeds : (text: string): string => text;
  const [text, oldText, newText] = [normalize(before), normalize(edit.oldText), normalize(edit.newText)];

  const takesBreak = deletesLineBreak && !newText && !oldText.endsWith('\n') && text.includes(`${oldText}\n`);
  const replaced = text.split(takesBreak ? `${oldText}\n` : oldText).join(newText);
  const after = keepsFileStyle ? copyFinalNewline(text, replaced) : replaced;
  return { count: text.split(oldText).length - 1, after: crlf ? toCrLf(after) : after };
}

function copyFinalNewline(from: string, text: string): string {
  if (!from.endsWith('\n')) return text.replace(/\n$/, '');
  return text.endsWith('\n') ? text : `${text}\n`;
}
