import { statIfExists } from '../state/files.ts';
import { shortHash, uniqueId } from '../text/short-hash.ts';
import type { FileCopy } from './copies.ts';
import { openStore } from './create-store.ts';
import { writeStore } from './git.ts';
import type { FileVersion } from './snapshot.ts';
import { storePath, type Store } from './store.ts';

/** Gives copies the ids that they would have in a snapshot. One without content gets an id that equals no other. */
export async function importCopies(
  store: Store,
  copies: readonly FileCopy[],
): Promise<(copy: FileCopy | undefined) => FileVersion | undefined> {
  const width = (await openStore(store)).hash === 'sha1' ? 40 : 64;
  const top = storePath(store, 'copies');
  const names = copies.flatMap(({ copy }) => (copy && statIfExists(storePath(store, 'copies', copy)) ? copy : []));
  const args = ['hash-object', '-w', '--no-filters', '--stdin-paths'];
  const output = names.length > 0 ? await writeStore(store, args, { top, input: `${names.join('\n')}\n` }) : '';
  const oids = new Map(
    output
      .toString()
      .split('\n')
      .map((oid, at) => [names[at], oid]),
  );
  return (file) => {
    if (!file?.mode) return undefined;
    const oid = (file.copy && oids.get(file.copy)) || shortHash(uniqueId()).repeat(4).slice(0, width);
    return { mode: file.mode, oid, permissions: file.permissions };
  };
}
