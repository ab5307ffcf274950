const STRING =
  String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + '`(?:\\\\[\\s\\S]|[^`\\\\])*`';
const SLASH_TOKENS = new RegExp(String.raw`(\/\/.*|\/\*[\s\S]*?\*\/)|${STRING}`, 'g');
const HASH_TOKENS = new RegExp(`(#.*)|${STRING}`, 'g');
const HASH_LANGUAGE = /\.(?:py|pyi|rb|sh|bats|exs?)$/;

export type SourceText = {
  /** Without comments. */
  readonly code: string;
  /** The same length as `code`, with every string's content blanked. */
  readonly bare: string;
  readonly comments: readonly string[];
};

/** Rough, but enough to keep a commented-out test from counting, and a quoted `.skip` from being one. */
export function splitSource(path: string, text = ''): SourceText {
  const comments: string[] = [];
  const tokens = HASH_LANGUAGE.test(path) ? HASH_TOKENS : SLASH_TOKENS;
  const code = text.replace(tokens, (token, comment?: string) =>
    comment === undefined ? token : (comments.push(token), ' '),
  );
  const bare = code.replace(
    tokens,
    (token) => `${token[0]}${'_'.repeat(Math.max(0, token.length - 2))}${token.at(-1)}`,
  );
  return { code, bare, comments };
}

/** The whole lines in which a pattern is found outside strings. */
export function findLines({ code, bare }: SourceText, pattern: RegExp): string[] {
  return [...bare.matchAll(pattern)].map(({ index, 0: found }) => {
    const start = index + found.length - found.trimStart().length;
    const end = code.indexOf('\n', start);
    return code.slice(code.lastIndexOf('\n', start) + 1, end === -1 ? undefined : end).trim();
  });
}

/** What is left of `these` once each of `those` has cancelled one equal entry. */
export function subtract(these: readonly string[], those: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const entry of those) counts.set(entry, (counts.get(entry) ?? 0) + 1);
  return these.filter((entry) => {
    const count = counts.get(entry) ?? 0;
    counts.set(entry, count - 1);
    return count <= 0;
  });
}
