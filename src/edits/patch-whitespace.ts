// Codex trims by Unicode's definition. JavaScript's own differs at U+0085 and U+FEFF, enough to name another file.
const WHITESPACE = /[^\S\uFEFF]|\u0085/;

export function trimEnd(text: string): string {
  let end = text.length;
  while (WHITESPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function trim(text: string): string {
  let start = 0;
  while (WHITESPACE.test(text.charAt(start))) start++;
  return trimEnd(text.slice(start));
}
