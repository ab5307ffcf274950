/** paqad-ai's matching: the glob fits the whole path, or the path contains the pattern without its stars. */
export function matchesTrigger(trigger: string, path: string): boolean {
  if (path.includes(trigger.replaceAll('*', ''))) return true;
  // Building a regular expression for each of hundreds of triggers would cost more than the rest of the hook.
  if (!trigger.split(/\*\*\/|[*?]/).every((literal) => path.includes(literal))) return false;
  return new RegExp(`^${trigger.replace(/(?:\*{2,}\/)+|\*+|[?\\^$.+()[\]{}|]/g, translateGlob)}$`, 's').test(path);
}

/** The patterns that a rule's text names. None means that it is always on. */
export function readTriggers(text: string): string[] {
  const declared = readDirectives(text, 'trigger').flatMap(splitPatterns);
  const patterns = (declared.length > 0 ? declared : listPathSpans(text)).map((pattern) =>
    pattern.replaceAll('\\', '/').replace(/^\.\//, ''),
  );
  return patterns.some((pattern) => /^(?:\*\*\/)?\*+$/.test(pattern)) ? [] : [...new Set(patterns)];
}

/** The values of `<!-- name: value -->` comments. One that is shown as code is an example, not a directive. */
export function readDirectives(text: string, name: string): string[] {
  const comments = dropFences(text).matchAll(new RegExp(`(?<!\`)<!--\\s*${name}\\s*:([^<>]*?)-->`, 'gi'));
  return [...comments].map(([, value = '']) => value.trim()).filter(Boolean);
}

function dropFences(text: string): string {
  return text.replace(/^ *(```|~~~)[^]*?^ *\1.*$/gm, '');
}

// `console.log` also has a dot, and taking it for a file would leave its rule covering nothing.
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|json[c5]?|ya?ml|toml|xml|ini|lock|mdx?|txt|html|s?css|vue|svelte|py|rb|php|go|mod|rs|java|kts?|gradle|swift|dart|cs|cpp|[ch]|sh|sql|prisma|proto|graphql|tf)$/;

function listPathSpans(text: string): string[] {
  const spans = [...dropFences(text).matchAll(/`([^`\n]+)`/g)].map(([, span = '']) => span);
  return spans.filter((span) => /^[^\s:()<>=]+$/.test(span) && (/[/*]/.test(span) || FILE_NAME.test(span)));
}

function splitPatterns(list: string): string[] {
  return list
    .split(/\n|,(?![^{}]*\})/)
    .map((pattern) => pattern.trim().replace(/^(["'`])(.*)\1$/, '$2'))
    .filter(Boolean)
    .flatMap(expandBraces);
}

function expandBraces(pattern: string): string[] {
  const [, start, choices, end] = /^([^{}]*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(pattern) ?? [];
  if (choices === undefined || pattern.split('{').length > 5) return [pattern];
  return choices.split(',').flatMap((choice) => expandBraces(`${start}${choice.trim()}${end}`));
}

function translateGlob(token: string): string {
  if (token.startsWith('**')) return token.endsWith('/') ? '(?:.*/)?' : '.*';
  return { '*': '[^/]*', '?': '[^/]' }[token] ?? `\\${token}`;
}
