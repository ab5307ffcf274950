import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathInside, realPath } from '../project/checkout.ts';

/** No reader sees half of it. Unlike paqad's private files, a packet is for the whole team to read. */
export function writePacket(root: string, path: string, text: string): void {
  prepareFolder(root, dirname(path));
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  rmSync(draft, { force: true });
  writeFileSync(draft, text, { flag: 'wx' });
  renameSync(draft, path);
}

/** A cloned repository could hold a link that leads paqad's writes to any of the user's folders. */
export function prepareFolder(root: string, folder: string): void {
  if (pathInside(join(root, '.paqad'), realPath(folder)) === undefined) {
    throw new Error(`${folder} is a link to a place outside .paqad. Remove the link.`);
  }
  mkdirSync(folder, { recursive: true });
}
