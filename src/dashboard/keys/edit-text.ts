export type EditedText = { readonly text: string; readonly cursor: number };

/** Applies one named key, or inserts a typed character, with the shortcuts of a shell's line editor. */
export function editText(line: EditedText, key: string): EditedText {
  const { text, cursor } = line;
  const head = text.slice(0, cursor);
  const previous = cursor - (/.$/su.exec(head.slice(-2))?.[0].length ?? 0);
  const next = cursor + (/^./su.exec(text.slice(cursor))?.[0].length ?? 0);
  const cut = (from: number, to: number): EditedText => ({ text: text.slice(0, from) + text.slice(to), cursor: from });

  switch (key) {
    case 'left':
      return { text, cursor: previous };
    case 'right':
      return { text, cursor: next };
    case 'home':
    case 'ctrl+a':
      return { text, cursor: 0 };
    case 'end':
    case 'ctrl+e':
      return { text, cursor: text.length };
    case 'backspace':
      return cut(previous, cursor);
    case 'delete':
      return cut(cursor, next);
    case 'ctrl+u':
      return cut(0, cursor);
    case 'ctrl+k':
      return cut(cursor, text.length);
    case 'ctrl+w':
      return cut(head.trimEnd().lastIndexOf(' ') + 1, cursor);
    case 'space':
      return insertText(line, ' ');
    default:
      return isCharacter(key) ? insertText(line, key) : line;
  }
}

export function insertText({ text, cursor }: EditedText, inserted: string): EditedText {
  return { text: text.slice(0, cursor) + inserted + text.slice(cursor), cursor: cursor + inserted.length };
}

/** False for named keys such as `enter`. */
export function isCharacter(key: string): boolean {
  return /^\P{Cc}$/u.test(key);
}
