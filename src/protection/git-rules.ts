import { join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { splitEntries, tryGit } from '../git/run-git.ts';
import { realPath } from '../project/checkout.ts';
import type { Invocation } from '../shell/analysis.ts';
import { parseOptions, type ParsedOptions } from '../shell/options.ts';
import { statIfExists } from '../state/files.ts';
import { describeChange, type Breach } from './breach.ts';
import { listMovedSettings, NAMES_ONLY, toRevision } from './git-moves.ts';
import { isWithin, PROJECT_PLACES } from './places.ts';
import { findProject, isProtecting } from './reach.ts';
import type { ShellCall } from './shell-rules.ts';

/** The arguments with which git lists each kind of file. */
const CHANGED = (revision = 'HEAD'): string[] => ['diff', ...NAMES_ONLY, revision];
const TRACKED = ['ls-files', '-z'];
const UNTRACKED = [...TRACKED, '--others', '--exclude-standard'];
const IGNORED = [...UNTRACKED, '--ignored'];

const CHANGES_EXCLUDES = 'This changes which files git ignores, and ignored files pass the gates.';

/** The kinds of file that a command overwrites or removes, among those that its pathspecs pick. None picks all. */
type Sweep = { readonly listings: readonly string[][]; readonly pathspecs: readonly string[] };

/** Asks git which protected files a command would put back or remove. */
export async function findGitBreaches({ context }: ShellCall, runs: readonly Invocation[]): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const { args, cwd, range } of runs) {
    const project = cwd === undefined ? undefined : findProject(context, cwd);
    if (cwd === undefined || !project || !(isProtecting(project) || isProtecting(context.project))) continue;
    if (args[0] === 'config') {
      if (setsExcludesFile(args)) breaches.push({ reason: CHANGES_EXCLUDES, range });
      continue;
    }
    const { listings, pathspecs } = planSweep(args, cwd);
    const places = PROJECT_PLACES.map(({ path }) => path);
    const outputs = await Promise.all(listings.map((listing) => tryGit(project.root, [...listing, '--', ...places])));
    const isPicked = matchPathspecs(pathspecs, realPath(cwd), project.git?.topLevel ?? project.root);
    const toPath = (file: string): string => join(project.root, file);
    const swept = outputs.flatMap((output) => splitEntries(output ?? '').map(toPath)).filter(isPicked);
    const files = [...swept, ...(await listMovedSettings(project.root, args)).map(toPath)];
    for (const { path, holds } of PROJECT_PLACES) {
      const place = { path: join(project.root, path), holds };
      const paths = files.filter((file) => isWithin(place.path, file));
      if (paths.length > 0) breaches.push({ ...describeChange(context.project.root, place, range), paths });
    }
  }
  return breaches;
}

/** With a value after it, the name is set. */
function setsExcludesFile(args: readonly string[]): boolean {
  const { operands, has } = parseOptions(args, { valued: '-f --file --type --default --comment' });
  const at = operands.findIndex((word) => word.toLowerCase() === 'core.excludesfile');
  return at >= 0 && at < operands.length - 1 && !has('--get --get-all --unset --unset-all');
}

function planSweep([subcommand, ...args]: readonly string[], cwd: string): Sweep {
  const valued = { clean: '-e --exclude', stash: '-m --message', restore: '-s --source' }[subcommand ?? ''];
  const parsed = parseOptions(args, { valued: valued ?? '-b -B -c -C --orphan' });
  const { has, operands, value } = parsed;
  const sweep = (pathspecs: readonly string[], ...listings: (string[] | false)[]): Sweep => ({
    pathspecs,
    listings: listings.filter((listing) => listing !== false),
  });
  switch (subcommand) {
    case 'clean':
      if (has('-n --dry-run')) return sweep([]);
      return sweep(operands.length > 0 ? operands : ['.'], !has('-X') && UNTRACKED, has('-x -X') && IGNORED);
    case 'stash':
      return planStash(parsed, sweep);
    case 'restore':
      if (has('-S --staged') && !has('-W --worktree')) return sweep([]);
      return sweep(operands, CHANGED(toRevision(value('-s --source'))));
    case 'checkout':
      return planCheckout(parsed, cwd, sweep);
    case 'switch':
      return sweep([], has('-f --force --discard-changes') && CHANGED());
    case 'reset':
      return sweep([], has('--hard') && CHANGED(toRevision(operands[0])));
    case 'rm':
    case 'mv':
      return sweep(subcommand === 'mv' ? operands.slice(0, -1) : operands, !has('-n --dry-run --cached') && TRACKED);
    default:
      return sweep([]);
  }
}

type MakeSweep = (pathspecs: readonly string[], ...listings: (string[] | false)[]) => Sweep;

function planStash({ has, operands, afterDashes }: ParsedOptions, sweep: MakeSweep): Sweep {
  const action = operands.length > (afterDashes?.length ?? 0) ? operands[0] : 'push';
  if (action !== 'push' && action !== 'save') return sweep([]);
  const pathspecs = afterDashes ?? (action === 'push' ? operands.slice(1) : []);
  return sweep(pathspecs, CHANGED(), has('-u --include-untracked -a --all') && UNTRACKED, has('-a --all') && IGNORED);
}

function planCheckout({ has, operands, afterDashes }: ParsedOptions, cwd: string, sweep: MakeSweep): Sweep {
  const [first] = operands;
  const startsWithPath = afterDashes
    ? operands.length === afterDashes.length
    : first !== undefined && (/^[.:]|[*?]/.test(first) || statIfExists(resolve(cwd, first)) !== undefined);
  const pathspecs = startsWithPath ? operands : operands.slice(1);
  if (pathspecs.length === 0) return sweep([], has('-f --force') && CHANGED());
  return sweep(pathspecs, CHANGED(startsWithPath ? undefined : toRevision(first)));
}

/** Exclusions are left out, which can only match too much. */
function matchPathspecs(pathspecs: readonly string[], cwd: string, topLevel: string): (file: string) => boolean {
  const tests = pathspecs
    .filter((spec) => !/^:(?:[!^]|\([^)]*exclude)/.test(spec))
    .map((spec) => {
      const path = resolve(/^:(?:\/|\([^)]*top)/.test(spec) ? topLevel : cwd, spec.replace(/^:(?:\([^)]*\)|\/)?/, ''));
      // As in git, a star also matches a slash.
      const matchesGlob = picomatch(path, { bash: true, dot: true, nocase: true });
      return (file: string) => isWithin(path, file) || matchesGlob(file);
    });
  return (file) => tests.length === 0 || tests.some((test) => test(file));
}
