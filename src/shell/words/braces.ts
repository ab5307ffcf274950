import { MAX_BRACE_WORDS } from '../limits.ts';
import type { WordPart } from '../syntax.ts';

/** Unquoted source text, or a part that the parser has read. */
export type Token = string | WordPart;

const MAX_TOKENS = 4 * MAX_BRACE_WORDS;

/** The words that `a{b,c}` and `{1..3}` stand for; nothing when there are too many. */
export function expandBraces(parts: readonly WordPart[]): Token[][] | undefined {
  const words: Token[][] = [];
  const pending = [parts.flatMap(toTokens)];
  let work = 0;
  for (let tokens = pending.pop(); tokens; tokens = pending.pop()) {
    work += tokens.length;
    if (tokens.length > MAX_TOKENS || work > 25 * MAX_TOKENS) return undefined;
    const group = findGroup(tokens);
    if (!group) words.push(tokens);
    else {
      const [before, after] = [tokens.slice(0, group.open), tokens.slice(group.close + 1)];
      if (words.length + pending.length + group.choices.length > MAX_BRACE_WORDS) return undefined;
      pending.push(...group.choices.map((choice) => [...before, ...choice, ...after]).reverse());
    }
  }
  return words;
}

function toTokens(part: WordPart): Token[] {
  const split = (text: string): string[] => text.match(/\\.?|[{},]|[^{},\\]+/gs) ?? [];
  if (part.type === 'Literal') return split(part.text);
  if (part.type !== 'BraceExpansion') return [part];
  return part.parts ? ['{', ...part.parts.flatMap(toTokens), '}'] : split(part.text);
}

/** The outermost of the first groups that expand. */
function findGroup(tokens: readonly Token[]): { open: number; close: number; choices: Token[][] } | undefined {
  const opened: number[][] = [];
  let best: number[] | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token === '{') opened.push([index]);
    else if (token === ',') opened.at(-1)?.push(index);
    else if (token === '}' && opened.length > 0) {
      const marks = [...(opened.pop() ?? []), index];
      const [open = 0] = marks;
      const expands = marks.length > 2 || (index === open + 2 && listSequence(tokens[open + 1]));
      if (expands && open < (best?.[0] ?? Infinity)) best = marks;
    }
  }
  if (!best) return undefined;
  const [open = 0, ...ends] = best;
  const listed = ends.map((end, index) => tokens.slice((best[index] ?? 0) + 1, end));
  const choices = ends.length > 1 ? listed : (listSequence(tokens[open + 1]) ?? []).map((text) => [text]);
  return { open, close: ends.at(-1) ?? open, choices };
}

function listSequence(token: Token | undefined): string[] | undefined {
  const match =
    typeof token === 'string' && /^(?:(-?\d{1,15})\.\.(-?\d{1,15})|([a-z])\.\.([a-z]))(?:\.\.-?(\d+))?$/i.exec(token);
  if (!match) return undefined;
  const [, first = '', last = '', firstLetter, lastLetter = '', stride] = match;
  const [from, to] = firstLetter
    ? [firstLetter.charCodeAt(0), lastLetter.charCodeAt(0)]
    : [Number(first), Number(last)];
  const step = (Number(stride) || 1) * (to < from ? -1 : 1);
  const width = /^-?0\d/.test(first) || /^-?0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  const length = Math.min(Math.floor((to - from) / step) + 1, MAX_BRACE_WORDS + 1);
  return Array.from({ length }, (_, index) => {
    const number = from + index * step;
    if (firstLetter) return String.fromCharCode(number);
    return number < 0 ? `-${String(-number).padStart(width - 1, '0')}` : String(number).padStart(width, '0');
  });
}
