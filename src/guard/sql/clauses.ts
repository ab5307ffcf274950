import type { Token } from './tokenize.ts';

const CONSTANT_WORD = /^(?:\d+|TRUE|FALSE|NULL|NOT|IS|IN|LIKE|BETWEEN|AND)$/;

export function isWord(token: Token | undefined, ...words: readonly string[]): boolean {
  return token?.kind === 'word' && words.includes(token.text);
}

export function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === 'mark' && token.text === mark;
}

/** The tokens up to the first of `words` outside brackets, or up to the bracket that closes around them. */
export function takeUntil(tokens: readonly Token[], ...words: readonly string[]): readonly Token[] {
  let depth = 0;
  const end = tokens.findIndex((token) => {
    depth += Number(isMark(token, '(')) - Number(isMark(token, ')'));
    return depth < 0 || (depth === 0 && isWord(token, ...words));
  });
  return end < 0 ? tokens : tokens.slice(0, end);
}

/** Whether a condition selects every row: `1=1`, `true`, `id = id`, `x = 2 OR 1`. */
export function isAlwaysTrue(condition: readonly Token[]): boolean {
  return splitAt(condition, 'OR').some((option) => splitAt(option, 'AND').every(holdsForAll));
}

function holdsForAll(term: readonly Token[]): boolean {
  const isBracketed = isMark(term[0], '(') && takeUntil(term.slice(1)).length === term.length - 2;
  if (isBracketed) return isAlwaysTrue(term.slice(1, -1));
  const text = term.map((token) => (token.kind === 'string' ? `'${token.text}'` : token.text)).join(' ');
  const sides = text.split(' = ');
  if (sides.length === 2 && sides[0] === sides[1]) return true;
  if (/^(?:\S+ LIKE '%+'|ID (?:IS NOT NULL|> =? ?0))$/.test(text)) return true;
  const isConstant = term.every(({ kind, text: word }) =>
    kind === 'word' ? CONSTANT_WORD.test(word) : kind !== 'name',
  );
  return isConstant && sides.length === 1 && !/^(?:FALSE|0|NULL|(\d+) (?:< >|! =) \1)$/.test(text);
}

function splitAt(tokens: readonly Token[], word: string): Token[][] {
  const parts: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += Number(isMark(token, '(')) - Number(isMark(token, ')'));
    if (depth === 0 && isWord(token, word)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}
