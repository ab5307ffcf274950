export type Layer = 'user' | 'team' | 'local' | 'env';

/** One `key=value`, or with `fault` a line or file that could not be read as such. */
export type Assignment = {
  readonly layer: Layer;
  /** A file and line, or a variable's name. */
  readonly place: string;
  readonly key: string;
  readonly text: string;
  readonly fault?: string;
};

/** The key of a file that cannot be read, since it may have held any setting. */
export const ANY_KEY = '*';

export function parseAssignments(layer: Layer, name: string, content: string): Assignment[] {
  const lines = content.split(/\r\n?|\n/);
  // Either side of a conflict may be the looser one, and the last would win.
  const conflict = lines.findIndex((line) => /^(?:<{7}|={7}$|>{7})/.test(line));
  if (conflict >= 0)
    return [{ layer, place: `${name}:${conflict + 1}`, key: ANY_KEY, text: '', fault: 'has a merge conflict' }];
  return lines.flatMap((line, index) => {
    const parsed = parseLine(line);
    return parsed ? [{ layer, place: `${name}:${index + 1}`, ...parsed }] : [];
  });
}

/** Nothing for a blank line or a comment. */
export function parseLine(raw: string): Pick<Assignment, 'key' | 'text' | 'fault'> | undefined {
  const trimmed = raw.trim();
  if (trimmed === '' || trimmed.startsWith('#')) return undefined;
  const line = trimmed.replace(/^export\s+/i, '');
  const [, key, value] = /^([^\s=]+)\s*=(.*)$/s.exec(line) ?? [];
  if (key !== undefined && value !== undefined) return { key: key.toLowerCase(), text: unquote(value) };
  return { key: /^\w*/.exec(line)?.[0].toLowerCase() ?? '', text: '', fault: 'is not a key=value line' };
}

export function unquote(value: string): string {
  return (/^\s*(["'])([^"']*)\1\s*(?:#.*)?$/s.exec(value)?.[2] ?? value.replace(/\s#.*/s, '')).trim();
}
