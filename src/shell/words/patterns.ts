const CLASSES: Readonly<Record<string, string>> = {
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
  digit: '0-9',
  xdigit: '0-9a-fA-F',
  lower: 'a-z',
  upper: 'A-Z',
  space: String.raw`\s`,
  blank: String.raw` \t`,
  punct: '!-/:-@[-`{-~',
};

const PATTERN_TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\]){0,100}\]|./gsu;

export function escapePattern(text: string): string {
  return text.replaceAll(/[\\*?[\]]/g, String.raw`\$&`);
}

export function unescapePattern(pattern: string): string {
  return pattern.replaceAll(/\\(.)/gs, '$1');
}

export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern) && /[*?]|\[[^[]+\]/.test(pattern.replaceAll(/\\./gs, 'x'));
}

/** Matches a shell pattern. It steps back only to the last `*`, where a regular expression could take hours. */
export function compilePattern(pattern: string): (text: string) => boolean {
  const tests = (pattern.match(PATTERN_TOKEN) ?? []).map((token) => (token === '*' ? token : compileToken(token)));
  return (text) => {
    const characters = Array.from(text);
    let [next, star, starAt] = [0, -1, 0];
    for (let at = 0; at < characters.length;) {
      const test = tests[next];
      if (test === '*') [star, starAt] = [next++, at];
      else if (test?.(characters[at] ?? '')) [next, at] = [next + 1, at + 1];
      else if (star >= 0) [next, at] = [star + 1, ++starAt];
      else return false;
    }
    return tests.slice(next).every((test) => test === '*');
  };
}

function compileToken(token: string): (character: string) => boolean {
  if (token === '?') return () => true;
  const literal = unescapePattern(token);
  if (!token.startsWith('[') || token.length < 3) return (character) => character === literal;
  const members = token
    .slice(1, -1)
    .replace(/^!/, '^')
    .replaceAll(/\[:(\w+):\]|\\(\w)|\\.|\]/gs, (text, name?: string, letter?: string) =>
      name ? (CLASSES[name] ?? String.raw`\S`) : (letter ?? (text === ']' ? String.raw`\]` : text)),
    );
  try {
    const expression = new RegExp(`[${members}]`);
    return (character) => expression.test(character);
  } catch {
    // A range that runs backwards matches nothing.
    return () => false;
  }
}
