import { basename } from 'node:path';
import picomatch from 'picomatch';
import { findCheckout, pathInside, realPath } from '../../project/checkout.ts';
import type { Selection, UnresolvedTarget } from '../../shell/analysis.ts';
import type { Line, Loss } from '../scene.ts';
import { listAtRisk } from './at-risk.ts';
import { isDisposableByName, isReinstalled } from './kinds.ts';
import { describeFiles, judgePaths } from './paths.ts';
import { findPlace, listTemporaryFolders } from './places.ts';

const SOME_GIT_FILES = ['.git', 'HEAD', 'index', 'objects', 'pack-0.pack', 'pack-0.idx'];

/** What is lost by a delete whose files are picked, or named, only when it runs. */
export async function judgeUnresolved(
  line: Line,
  { text, within, selection, recursive }: UnresolvedTarget,
): Promise<Loss | undefined> {
  if (selection && selection.roots.length > 0) return judgeSelection(line, selection, recursive);
  const loss = { reason: 'Deletes files that are only named when it runs', details: [text] };
  if (text.split('/').includes('..')) return loss;
  if (
    /^"?(?:\$\(mktemp\b|\$\{?(?:TMPDIR|RUNNER_TEMP)\b[^/]*\/[\w.])/.test(text) ||
    isReinstalled(basename(text), false)
  )
    return undefined;
  if (within === undefined) return /^[^$`]+$/.test(text) && isDisposableByName(text) ? undefined : loss;
  if (listTemporaryFolders().includes(realPath(within))) return /\/[\w.-]+[^/]*$/.test(text) ? undefined : loss;
  return (await judgePaths(line, [realPath(within)])) && loss;
}

async function judgeSelection(
  line: Line,
  { roots, filters, names }: Selection,
  recursive: boolean,
): Promise<Loss | undefined> {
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
    const parts = recursive ? [basename(root), ...(pathInside(root, path)?.split('/') ?? [])] : [basename(path)];
    return (!nameMatches || parts.some((part) => nameMatches(part))) && (!pathMatches || pathMatches(path));
  };

  const isLitter = names?.every((name) => isReinstalled(name, false) || /\.(?:DS_Store|pyc)$/.test(name));
  const atRisk: string[] = [];
  for (const root of roots.map(realPath)) {
    if (isLitter || (isNarrowed && listTemporaryFolders().includes(root))) continue;
    const { git } = findCheckout(root);
    const place =
      root === line.root && isNarrowed
        ? ({ kind: 'project', top: git?.topLevel ?? root, isRepository: git !== undefined } as const)
        : findPlace(root, line.root);
    if (place.kind === 'vital' || place.kind === 'outside')
      return { reason: `Deletes what it finds in ${place.what.replace('files', 'a folder')}`, details: [root] };
    if (place.kind !== 'project') continue;
    for (const path of await listAtRisk(line, root, place.top, place.isRepository))
      if (picks(path, root)) atRisk.push(path);
  }
  return describeFiles(line, atRisk, 'Deletes');
}
