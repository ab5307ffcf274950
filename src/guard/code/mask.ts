const STRING = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/.source;

/** Blanks the inside of strings and all of each comment, keeping every offset, so that mentions match nothing. */
export function maskCode(code: string, comment: '#' | '//'): string {
  return code.replace(new RegExp(`${STRING}|(?<![$:])${comment}.*`, 'g'), (text) =>
    text.startsWith(comment) ? ' '.repeat(text.length) : `"${'_'.repeat(text.length - 2)}"`,
  );
}

/** The source of a call's arguments, from `start` to the bracket or statement end that closes them. */
export function sliceArguments(code: string, masked: string, start: number): string {
  let depth = 0;
  let end = start;
  for (; end < masked.length; end += 1) {
    const character = masked.charAt(end);
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (
      depth < 0 ||
      (depth === 0 && character === ';') ||
      (depth === 0 && character === '\n' && code.slice(start, end).trim())
    )
      break;
  }
  return code.slice(start, end).trim();
}

export function listStrings(code: string): string[] {
  return [...code.matchAll(new RegExp(STRING, 'g'))].map(([text]) => {
    const width = /^(?:"""|''')/.test(text) && text.length >= 6 ? 3 : 1;
    return text.slice(width, -width).replace(/\\(["'\\])/g, '$1');
  });
}

/** The value of an expression's first argument, when that is one plain string or a name that was given one. */
export function readLiteral(expression: string, code: string): string | undefined {
  const literal = /^(?:(?:pathlib\.)?Path\()?r?(["'`])([^"'`${}]*)\1\)?\s*(?:,|$)/;
  const name = /^(\$?\w+)\s*(?:,|$)/.exec(expression)?.[1]?.replace('$', '\\$');
  const assigned = name ? [...code.matchAll(new RegExp(`(?<![\\w.])${name}\\s*=(?!=)\\s*([^;\\n]*)`, 'g'))] : [];
  const source = assigned.length === 1 ? (assigned[0]?.[1]?.trim() ?? '') : expression;
  const joined =
    /^[\w.]*(?:join|resolve)\((?:(?:__dirname|process\.cwd\(\)), ?)?((?:(["'])[^"']*\2,? ?)+)\)\s*(?:,|$)/.exec(
      source,
    )?.[1];
  if (joined) return listStrings(joined).join('/');
  return /\b(?:mkdtemp|mktmpdir|tempdir)/.test(source) ? '/tmp/mkdtemp' : literal.exec(source)?.[2];
}
