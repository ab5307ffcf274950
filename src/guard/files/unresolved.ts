import { basename, resolve } from 'node:path';
import picomatch from 'picomatch';
import { findCheckout, pathInside, realPath } from '../../project/checkout.ts';
import type { Invocation, Selection, UnresolvedTarget } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import type { Line, Loss } from '../scene.ts';
import { listAtRisk, lookAt } from './at-risk.ts';
import { isDisposableByName, isReinstalled } from './kinds.ts';
import { describeFiles, judgePaths } from './paths.ts';
import { listFeeders } from './piped.ts';
import { findPlace, listTemporaryFolders } from './places.ts';

const SOME_GIT_FILES = ['.git', 'HEAD', 'index', 'objects', 'pack-0.pack', 'pack-0.idx'];

/** A tool or the environment is asked where its cache lies: `$(go env GOCACHE)`, `$XDG_CACHE_HOME/shop`. */
const CACHE_LOOKUP =
  /^"?(?:\$\((?:npm config get cache|go env GO(?:MOD)?CACHE|(?:pip3?|yarn|uv) cache dir|pnpm store path|brew --cache)\)"?(?:$|\/[\w.])|\$\{?XDG_CACHE_HOME\b(?::-[^}]*)?\}?"?\/\w)/;

/** What is lost by a delete whose files are picked, or named, only when it runs. */
export async function judgeUnresolved(
  line: Line,
  { text, within, selection, recursive }: UnresolvedTarget,
  by?: Invocation,
): Promise<Loss | undefined> {
  const [feeder, ...filters] = by && text === '{}' ? listFeeders(line, by) : [];
  if (feeder?.program === 'ls' && feeder.cwd !== undefined && !feeder.dynamic) {
    const { cwd, args } = feeder;
    const paths = parseOptions(args).operands.map((name) => resolve(cwd, name));
    // For a folder it prints bare names, which the delete looks for somewhere else.
    if (paths.length > 0 && (args.includes('-d') || paths.every((path) => !lookAt(path)?.isDirectory())))
      return judgePaths(line, paths);
  }
  if (feeder?.program === 'find' && filters.some(keepsOnlyLitter)) return undefined;
  if (selection && selection.roots.length > 0) return judgeSelection(line, selection, recursive);
  const loss = { reason: 'Deletes files that are only named when it runs', details: [text] };
  if (text.split('/').includes('..')) return loss;
  if (/^"?(?:\$\(mktemp\b|\$\{?(?:TMPDIR|RUNNER_TEMP)\b[^/]*\/[\w.])/.test(text) || isReinstalled(basename(text)))
    return undefined;
  if (CACHE_LOOKUP.test(text)) return undefined;
  if (within === undefined) return /^[^$`]+$/.test(text) && isDisposableByName(text) ? undefined : loss;
  if (listTemporaryFolders().includes(realPath(within))) return /\/[\w.-]+[^/]*$/.test(text) ? undefined : loss;
  return (await judgePaths(line, [realPath(within)])) && loss;
}

/** `grep -E '(__pycache__|\.pyc$)'` */
function keepsOnlyLitter({ program, args }: Invocation): boolean {
  const { operands, has } = parseOptions(args);
  const names = operands[0]?.replace(/[\\()$/]/g, '').split('|') ?? [];
  return program.endsWith('grep') && !has('-v --invert-match -e -f') && names.length > 0 && names.every(isLitter);
}

function isLitter(name: string): boolean {
  return isReinstalled(name) || /\.(?:DS_Store|py[co])$/.test(name);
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
    const depth = pathInside(root, path)?.split('/').length ?? 0;
    if (!recursive && depth > Number(/ -maxdepth (\d+) /.exec(expression)?.[1] ?? Infinity)) return false;
    const parts = recursive ? [basename(root), ...(pathInside(root, path)?.split('/') ?? [])] : [basename(path)];
    return (!nameMatches || parts.some((part) => nameMatches(part))) && (!pathMatches || pathMatches(path));
  };

  const atRisk: string[] = [];
  for (const root of roots.map(realPath)) {
    if (
      names?.every((name) => isLitter(name.replace(/\*$/, '').replace(/^\*(?=__)/, ''))) ||
      (isNarrowed && listTemporaryFolders().includes(root))
    )
      continue;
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
