import { rmSync } from 'node:fs';
import { copyFile } from './copies.ts';
import { importCopies } from './import-copies.ts';
import type { FileVersion } from './snapshot.ts';
import { storePath, toTreePath, type Store } from './store.ts';

/** Keeps these files as they are now, ignored or not, and gives their versions. */
export async function readNamedFiles(
  store: Store,
  paths: readonly string[],
): Promise<Map<string, FileVersion | undefined>> {
  const copies = paths.map((path) => copyFile(store, toTreePath(store, path)));
  const toVersion = await importCopies(store, copies);
  for (const { copy } of copies) if (copy) rmSync(storePath(store, 'copies', copy), { force: true });
  return new Map(paths.map((path, at) => [path, toVersion(copies[at])]));
}
