import type { Checkout } from '../project/checkout.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import type { FileChange, SnapshotId } from '../snapshots/snapshot.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { nameSome } from '../verify/describe.ts';
import { listPaths, stampFiles } from '../verify/freshness.ts';

const ARTEFACT =
  /(?:^|\/)(?:coverage\/.*\.(?:json|info|xml|html|css|png|txt)|coverage\/(?:lcov-report\/.*|prettify\.js|sorter\.js|block-navigation\.js)|(?:htmlcov|\.nyc_output|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.hypothesis|\.tox|\.cache|\.turbo|\.gradle|\.phpunit\.cache|node_modules\/\.(?:vite|vite-temp|cache)|test-results|playwright-report|TestResults)\/.*|\.coverage(?:\.[^/]+)?|(?:coverage|junit|clover|cobertura)\.(?:xml|out|json)|lcov\.info|\.(?:eslint|stylelint)cache|\.phpunit\.result\.cache|[^/]+\.(?:tsbuildinfo|pyc|log))$/;

export type TreeReport = {
  /** Why no result counts. */
  readonly disturbance?: string;
  /** The tree with what the checks left in it. */
  readonly tree?: SnapshotId;
  readonly artefacts: readonly string[];
};

/** Call it before the checks, and what it returns after them. */
export function watchTree(
  checkout: Checkout,
  tree: SnapshotId | undefined,
  files: readonly FileChange[],
): () => Promise<TreeReport> {
  const watched = files.filter(({ path }) => !isArtefact(path));
  const stamp = stampFiles(checkout.root, watched);
  return async () => {
    const present = tree && (await takeSnapshot(checkout));
    const changed = tree && present ? listPaths(await diffSnapshots(checkout, tree, present)) : [];
    const artefacts = present ? await pickArtefacts(checkout, present, changed) : [];
    const others = changed.filter((path) => !artefacts.includes(path));
    if (others.length > 0) {
      const disturbance = `${nameSome(others)} changed while the checks ran. What a check writes belongs in .gitignore`;
      return { disturbance, tree, artefacts: [] };
    }
    // A stash that is popped again leaves the same tree, but the checks saw another.
    const isSame = stamp === stampFiles(checkout.root, watched);
    return isSame
      ? { tree: present, artefacts }
      : { disturbance: 'a file was written while the checks ran', tree, artefacts: [] };
  };
}

/** Whether it is named like what test runners and linters leave behind. */
export function isArtefact(path: string): boolean {
  return ARTEFACT.test(path);
}

/** A committed file is never one, whatever its name. */
async function pickArtefacts(checkout: Checkout, present: SnapshotId, changed: readonly string[]): Promise<string[]> {
  const named = changed.filter(isArtefact);
  if (named.length === 0) return [];
  const committed = new Set(
    (await listUncommitted(checkout, present)).flatMap(({ path, before }) => (before ? path : [])),
  );
  return named.filter((path) => !committed.has(path));
}
