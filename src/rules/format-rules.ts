import { spellRequest, splitIntoParts, type LoadRequest } from './parts.ts';
import { readRules } from './read-rules.ts';

/** The rules for some paths, or with none those always on; empty when there are none. Long text ends in how to go on. */
export function formatRules(root: string, paths: readonly string[], options: Omit<LoadRequest, 'paths'> = {}): string {
  const request = { ...options, paths };
  const { part = 1 } = request;
  const parts = splitIntoParts(readRules(root), request);
  const pieces = parts[part - 1];
  if (!pieces) return '';
  const next = spellRequest({ ...request, part: part + 1 });
  return [
    'Rules of this project. Follow them in every edit that they cover.\n\n',
    ...pieces.map(({ heading, body }) => `${heading}\n${body}\n\n`),
    part < parts.length ? `That was part ${part} of ${parts.length}. In a call of its own, run: paqad ${next}` : '',
  ]
    .join('')
    .trimEnd();
}
