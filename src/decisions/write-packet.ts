import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { requireInsideOwnFolder } from '../project/own-folder.ts';

/** No reader sees half of it. Unlike paqad's private files, a packet is for the whole team to read. */
export function writePacket(root: string, path: string, text: string): void {
  prepareFolder(root, dirname(path));
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  rmSync(draft, { force: true });
  writeFileSync(draft, text, { flag: 'wx' });
  renameSync(draft, path);
}

export function prepareFolder(root: string, folder: string): void {
  requireInsideOwnFolder(root, folder);
  mkdirSync(folder, { recursive: true });
}
