import { DECISIONS_FOLDER } from '../decisions/folders.ts';
import { splitEntries, tryGit } from '../git/run-git.ts';
import { LEDGER_FOLDER } from '../ledger/ledger.ts';
import { parseOptions } from '../shell/options.ts';
import { PROJECT_PLACES } from './places.ts';

export const NAMES_ONLY = ['--name-only', '--relative', '--no-renames', '-z'];

/** Branches differ in their records as a matter of course. */
const SETTINGS = PROJECT_PLACES.map(({ path }) => path).filter(
  (path) => path !== DECISIONS_FOLDER && path !== LEDGER_FOLDER,
);
const VALUED = '-b -B -c -C --create --force-create --orphan --conflict';
const REPLAY_VALUED = '-m --mainline -X --strategy --strategy-option --cleanup';

/** The protected settings that change when git goes to another commit, or reverts or picks one. From the root. */
export async function listMovedSettings(root: string, args: readonly string[]): Promise<string[]> {
  const listing = await planListing(root, args);
  return splitEntries((listing && (await tryGit(root, [...listing, '--', ...SETTINGS]))) ?? '');
}

/** The agent's word must not become an option of paqad's own git command. */
export function toRevision(word: string | undefined): string | undefined {
  if (word === '-') return '@{-1}';
  return word === undefined || /^-|[$`]/.test(word) ? undefined : word;
}

async function planListing(root: string, [subcommand, ...args]: readonly string[]): Promise<string[] | undefined> {
  if (subcommand === 'revert' || subcommand === 'cherry-pick') {
    const revisions = parseOptions(args, { valued: REPLAY_VALUED }).operands.flatMap((word) => toRevision(word) ?? []);
    const show = ['show', '--format=', '--no-show-signature', '-m', '--first-parent', ...NAMES_ONLY];
    return revisions.length > 0 ? [...show, ...revisions] : undefined;
  }
  const { has, operands, afterDashes = [] } = parseOptions(args, { valued: VALUED, flags: '--force' });
  if (subcommand === 'switch' && has('--orphan')) return ['ls-files', '-z'];
  const isMove =
    subcommand === 'switch' ||
    (subcommand === 'checkout' && operands.length === 1 && afterDashes.length === 0) ||
    (subcommand === 'reset' && has('--keep --merge'));
  const revision = isMove ? toRevision(operands[0]) : undefined;
  const commit = revision && (await findCommit(root, revision));
  return commit ? ['diff', ...NAMES_ONLY, 'HEAD', commit] : undefined;
}

/** Git also takes the name of a branch that only a remote has. */
async function findCommit(root: string, revision: string): Promise<string | undefined> {
  const local = await tryGit(root, ['rev-parse', '--verify', '--quiet', revision]);
  return (local ?? (await tryGit(root, ['rev-parse', `--remotes=*/${revision}`])))?.split('\n')[0];
}
