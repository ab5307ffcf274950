import { lstatSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pathInside, realPath, type Checkout } from '../project/checkout.ts';
import { askRepository, readStore, splitOutput } from '../snapshots/git.ts';
import type { SnapshotId } from '../snapshots/snapshot.ts';
import { locateStore } from '../snapshots/store.ts';
import { listFolder, statIfExists } from '../state/files.ts';

/** About 10,000 files. Writing out more would hold up the turn. */
const MAX_INDEX_BYTES = 2 ** 20;
/** An installed Python package, or a container, is the present code wherever the command is run. */
const REACHES_BACK = /^(?:pyproject\.toml|setup\.(?:py|cfg)|(?:docker-)?compose\.ya?ml)$/;
const OWN_STATE = /^\.(?!bin$)/;

/**
 * Runs `action` in a scratch copy of an earlier tree, which borrows the installed Node packages. Gives nothing when such
 * a copy would not stand for that tree.
 */
export async function withEarlierCopy<Result>(
  checkout: Checkout,
  tree: SnapshotId,
  action: (root: string) => Promise<Result>,
): Promise<Result | undefined> {
  const store = locateStore(checkout);
  if (!store.git || (statIfExists(join(store.git.gitDir, 'index'))?.size ?? 0) > MAX_INDEX_BYTES) return undefined;
  if (listFolder(checkout.root).some((name) => REACHES_BACK.test(name))) return undefined;
  const packages = await listPackages(store.top);
  if (packages.some((path) => isWorkspaceLink(store.top, path))) return undefined;

  const scratch = realPath(mkdtempSync(join(tmpdir(), 'paqad-earlier-')));
  try {
    const copy = { top: join(scratch, basename(store.top)), index: join(scratch, 'index') };
    mkdirSync(copy.top);
    await readStore(store, ['read-tree', tree], copy);
    await readStore(store, ['checkout-index', '--all'], copy);
    // One link for each package, so that a tool that clears `node_modules` or caches in it leaves the real one alone.
    for (const path of packages) {
      mkdirSync(dirname(join(copy.top, path)), { recursive: true });
      symlinkSync(join(store.top, path), join(copy.top, path), 'junction');
    }
    return await action(join(copy.top, store.prefix));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function listPackages(top: string): Promise<string[]> {
  const ignored = await askRepository(top, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  const within = (folder: string): string[] =>
    listFolder(join(top, folder))
      .filter((name) => !OWN_STATE.test(name))
      .flatMap((name) => (name.startsWith('@') ? within(join(folder, name)) : join(folder, name)));
  return splitOutput(ignored)
    .filter((path) => /(?:^|\/)node_modules\/?$/.test(path))
    .flatMap(within);
}

function isWorkspaceLink(top: string, path: string): boolean {
  const target = lstatSync(join(top, path)).isSymbolicLink() ? pathInside(top, realPath(join(top, path))) : undefined;
  return target !== undefined && !target.includes('node_modules/');
}
