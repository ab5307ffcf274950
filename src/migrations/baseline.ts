import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runGit, splitEntries, tryGit } from '../git/run-git.ts';
import type { Checkout } from '../project/checkout.ts';
import { listCheckoutFiles } from '../secrets/list-files.ts';
import { statIfExists } from '../state/files.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { isMigration, isPrismaSchema } from './paths.ts';
import { baselinePath } from './state-paths.ts';

/** Each is a git object id, a tab and a path. Ids rather than a commit, which a rebase could lose. */
type Baseline = { readonly files: readonly string[] };

const DEFAULT_BRANCHES = ['origin', 'upstream'].flatMap((remote) =>
  ['HEAD', 'main', 'master'].map((branch) => `refs/remotes/${remote}/${branch}`),
);

/** Notes which migrations were committed before any agent worked here, leaving out any known to be new. */
export async function ensureBaseline(checkout: Checkout, newPaths: readonly string[] = []): Promise<void> {
  if (statIfExists(baselinePath(checkout))) return;
  const files = (await listPresent(checkout)).filter((entry) => !newPaths.some((path) => entry.endsWith(`\t${path}`)));
  writeRecord(baselinePath(checkout), { files } satisfies Baseline);
}

/** Tells old content, which is in the baseline or on a remote's default branch, from new. A local commit changes nothing. */
export async function readIsOld(checkout: Checkout): Promise<(path: string, content: Buffer) => boolean> {
  const baseline = readRecord<Baseline>(baselinePath(checkout))?.files ?? (await listPresent(checkout));
  const known = new Set([...baseline, ...(await listMerged(checkout))]);
  return (path, content) => {
    // git may have converted the line endings, and may name objects by either hash.
    const forms = [content, Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')];
    return ['sha1', 'sha256'].some((hash) => forms.some((form) => known.has(`${nameBlob(form, hash)}\t${path}`)));
  };
}

async function listPresent(checkout: Checkout): Promise<string[]> {
  const { root, git } = checkout;
  if (git) return (await tryGit(root, ['rev-parse', '--verify', 'HEAD'])) ? listTree(root, 'HEAD') : [];
  return (await listCheckoutFiles(checkout))
    .filter((path) => isWatched(path) && statIfExists(join(root, path))?.isFile())
    .map((path) => `${nameBlob(readFileSync(join(root, path)), 'sha1')}\t${path}`);
}

async function listMerged({ root, git }: Checkout): Promise<string[]> {
  const tips = git ? await runGit(root, ['for-each-ref', '--format=%(objectname)', ...DEFAULT_BRANCHES]) : '';
  return (await Promise.all([...new Set(tips.match(/\w+/g))].map((tip) => listTree(root, tip)))).flat();
}

async function listTree(root: string, commit: string): Promise<string[]> {
  return splitEntries(await runGit(root, ['ls-tree', '-r', '-z', commit]))
    .filter((entry) => isWatched(entry.slice(entry.indexOf('\t') + 1)))
    .map((entry) => entry.replace(/^\d+ \w+ /, ''));
}

function isWatched(path: string): boolean {
  return isMigration(path) || isPrismaSchema(path);
}

function nameBlob(content: Buffer, hash: string): string {
  return createHash(hash).update(`blob ${content.length}\0`).update(content).digest('hex');
}
