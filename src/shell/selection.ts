import { basename } from 'node:path';
import picomatch from 'picomatch';
import { pathInside } from '../project/checkout.ts';
import type { Selection } from './analysis.ts';

export type Picker = {
  /** Whether a file below one of the roots may be picked. A test that is not understood lets every file through. */
  readonly picks: (path: string, root: string) => boolean;
  /** Its names or paths keep it away from a repository's own files. */
  readonly isNarrowed: boolean;
};

const SOME_GIT_FILES = ['.git', 'HEAD', 'index', 'objects', 'pack-0.pack', 'pack-0.idx'];

/** Nothing for a selection of what has no content: empty files, links, or folders without what they hold. */
export function createPicker({ filters, names }: Selection, recursive: boolean): Picker | undefined {
  const expression = ` ${filters.join(' ')} `;
  const isConjunction = !/ (?:-o|-or|,) /.test(expression);
  const requires = (test: string): RegExpExecArray | null =>
    isConjunction ? new RegExp(`(?<! !| -not) ${test} `).exec(expression) : null;
  if (requires('(?:-empty|-size 0c?|-x?type l)') || (requires('-type d') && !recursive)) return undefined;

  const nameMatches = names && picomatch([...names], { dot: true, nocase: expression.includes(' -iname ') });
  const pathGlob = requires('-(?:path|wholename) (\\S+)')?.[1]?.replace(/^(?:\.|\*)\//, '');
  const pathMatches =
    pathGlob === undefined ? undefined : picomatch(pathGlob, { dot: true, bash: true, contains: true });
  const isNarrowed =
    (nameMatches && !SOME_GIT_FILES.some((name) => nameMatches(name))) ||
    (pathMatches && !pathMatches('.git/objects/0'));
  const picks = (path: string, root: string): boolean => {
    const depth = pathInside(root, path)?.split('/').length ?? 0;
    if (!recursive && depth > Number(/ -maxdepth (\d+) /.exec(expression)?.[1] ?? Infinity)) return false;
    const parts = recursive ? [basename(root), ...(pathInside(root, path)?.split('/') ?? [])] : [basename(path)];
    return (!nameMatches || parts.some((part) => nameMatches(part))) && (!pathMatches || pathMatches(path));
  };

  return { picks, isNarrowed: isNarrowed === true };
}
