import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readText, replaceFile } from '../state/files.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { askRepository } from './git.ts';
import { storePath, type Store } from './store.ts';

export type StoreFacts = {
  readonly top: string;
  readonly hash: 'sha1' | 'sha256';
  /** The ignore files that are no part of the working tree. */
  readonly excludeFiles: readonly string[];
};

/** These outrank every `.gitattributes`, so files are kept byte for byte. */
const RAW_BYTES = '* -text -eol -crlf -filter -ident -working-tree-encoding\n';

/** Creates the store on first use. Parallel hooks write the same files, and the record comes last. */
export async function openStore(store: Store): Promise<StoreFacts> {
  const known = parseVersioned(readText(storePath(store, 'store.json')) ?? 'null');
  if (known) return known as unknown as StoreFacts;
  const facts = await gatherFacts(store);
  for (const name of ['objects', 'refs']) mkdirSync(storePath(store, 'git', name), { recursive: true, mode: 0o700 });
  replaceFile(storePath(store, 'git/HEAD'), 'ref: refs/heads/none\n');
  replaceFile(storePath(store, 'git/info/attributes'), RAW_BYTES);
  replaceFile(storePath(store, 'git/config'), writeSettings(facts));
  writeRecord(storePath(store, 'store.json'), facts);
  return facts;
}

async function gatherFacts({ top, git }: Store): Promise<StoreFacts> {
  if (!git) return { top, hash: 'sha1', excludeFiles: [] };
  const [format, configured] = await Promise.all([
    askRepository(top, ['rev-parse', '--show-object-format']),
    askRepository(top, ['config', '--path', 'core.excludesFile'], { accepts: [1] }),
  ]);
  const usual = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git/ignore');
  return {
    top,
    hash: format.toString().trim() === 'sha256' ? 'sha256' : 'sha1',
    excludeFiles: [resolve(top, configured.toString().trim() || usual)],
  };
}

function writeSettings({ hash }: StoreFacts): string {
  return `[core]
repositoryformatversion = 1
filemode = ${process.platform !== 'win32'}
precomposeunicode = true
excludesFile = /dev/null
attributesFile = /dev/null
sharedRepository = 0600
protectNTFS = false
looseCompression = 1
[index]
version = 4
skipHash = true
${hash === 'sha256' ? '[extensions]\nobjectformat = sha256\n' : ''}`;
}
