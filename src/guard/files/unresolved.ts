import { basename, resolve } from 'node:path';
import { findCheckout, realPath } from '../../project/checkout.ts';
import type { Invocation, Selection, UnresolvedTarget } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import { createPicker } from '../../shell/selection.ts';
import type { Line, Loss } from '../scene.ts';
import { listAtRisk, lookAt } from './at-risk.ts';
import { isDisposableByName, isLitter, isReinstalled, keepsOnlyLitter } from './kinds.ts';
import { describeFiles, judgePaths } from './paths.ts';
import { listFeeders } from './piped.ts';
import { findPlace, listTemporaryFolders } from './places.ts';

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

async function judgeSelection(line: Line, selection: Selection, recursive: boolean): Promise<Loss | undefined> {
  const picker = createPicker(selection, recursive);
  if (!picker) return undefined;
  const { roots, names } = selection;
  const { picks, isNarrowed } = picker;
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
