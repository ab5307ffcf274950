import type { Span } from './line.ts';

/** Text that is safe and one column a character: ASCII, Latin letters, and the signs that paqad draws with. */
export const PLAIN = /^[ -~·À-ſ–—•…›←-↓−⋮─-◼✓✗]*$/;

const NAMES: Readonly<Record<string, string>> = { '\u001B': '\\e', '\r': '\\r', '\n': '\\n', '\t': '\\t' };

// Controls, format and private characters, lone surrogates, every space but the plain one, and the blank Braille cell.
const HIDDEN = String.raw`[[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]--[ ]]`;
// An accent is drawn on its letter: with no letter, or on top of a pile, it is out of sight.
const STRAY_MARK = String.raw`\p{M}(?<=(?:^|${HIDDEN}| )\p{M}{1,4}|\p{M}{5})`;
// Real emoji are built with joiners, selectors and tags, so they are matched first and kept.
const EMOJI = String.raw`(?=\p{Emoji}\p{Emoji_Modifier}?[\u200D\uFE0F\u{E0067}])\p{RGI_Emoji}|\p{Extended_Pictographic}[\uFE0E\uFE0F]`;

let suspects: RegExp | undefined;

/** Spells out whatever could act on a terminal or hide from a reader, line breaks included. */
export function makeVisible(text: string): string {
  return visibleSpans({ text })
    .map((part) => part.text)
    .join('');
}

/** `makeVisible` for a command's output: line breaks and tabs stay. */
export function visibleText(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, makeVisible);
}

/** `makeVisible` for the screen: what was spelled out gets the `escape` tone. */
export function visibleSpans(source: Span): Span[] {
  const { text } = source;
  if (PLAIN.test(text)) return [source];
  // Built on first use: the Unicode tables cost milliseconds that plain text never needs.
  suspects ??= new RegExp(`${EMOJI}|(${HIDDEN}|${STRAY_MARK})`, 'gv');
  const parts: Span[] = [];
  let done = 0;
  for (const { 1: hidden, index } of text.matchAll(suspects)) {
    if (hidden === undefined) continue;
    const before = index > done ? { ...source, text: text.slice(done, index) } : parts.pop();
    if (before && index === done) parts.push({ text: before.text + spellOut(hidden), tone: 'escape' });
    else parts.push(...(before ? [before] : []), { text: spellOut(hidden), tone: 'escape' });
    done = index + hidden.length;
  }
  if (done < text.length) parts.push({ ...source, text: text.slice(done) });
  return parts;
}

function spellOut(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16).padStart(2, '0');
  return NAMES[character] ?? (code <= 0xff ? `\\x${hex}` : `\\u{${hex}}`);
}
