import { posix, resolve } from 'node:path';
import { pathInside, type Checkout } from '../project/checkout.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { joinPath } from '../state/join-path.ts';

/** A private git repository in the user's state folder, which has the checkout as its working tree. */
export type Store = {
  readonly folder: string;
  /** The whole repository is covered, as a project's checks may depend on files beside it. */
  readonly top: string;
  /** The project's root, from `top`. */
  readonly prefix: string;
  readonly git: Checkout['git'];
};

/** A command that cannot write the user's state names a `snapshotFolder` of its own. */
export function locateStore(checkout: Pick<Checkout, 'root' | 'git'> & { readonly snapshotFolder?: string }): Store {
  const { root, git, snapshotFolder } = checkout;
  const top = git?.topLevel ?? root;
  return {
    folder: snapshotFolder ?? checkoutStatePath(top, 'snapshots'),
    top,
    prefix: pathInside(top, root) ?? '',
    git,
  };
}

export function storePath({ folder }: Pick<Store, 'folder'>, ...parts: readonly string[]): string {
  return joinPath(folder, ...parts);
}

export function toProjectPath({ prefix }: Store, treePath: string): string {
  return prefix ? posix.relative(`/${prefix}`, `/${treePath}`) : treePath;
}

export function toTreePath({ prefix }: Store, projectPath: string): string {
  return prefix ? posix.join(prefix, projectPath) : projectPath;
}

export function toAbsolutePath({ top, prefix }: Store, projectPath: string): string {
  return resolve(top, prefix, projectPath);
}

/** Git's own files, and the ledger, which paqad itself writes during a turn. */
export function isLeftOut(path: string): boolean {
  return /(?:^|\/)(?:\.paqad\/ledger|\.git)(?:\/|$)/.test(path);
}
