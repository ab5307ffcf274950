import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { onExit } from 'signal-exit';
import { listFolder, statIfExists } from '../../state/files.ts';

/** The content of some files, by path from the project's root. Nothing for a file that is absent. */
export type Contents = ReadonlyMap<string, string | undefined>;

/** Lends a scratch folder that looks like the project with other contents in some files. All else is a link. */
export async function withOverlay<Result>(
  root: string,
  contents: Contents,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'paqad-rules-')));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true });
  const forgetExit = onExit(remove);
  try {
    const folder = join(scratch, basename(root));
    fillFolder(root, folder, contents);
    return await work(folder);
  } finally {
    forgetExit();
    remove();
  }
}

function fillFolder(source: string, target: string, contents: Contents): void {
  mkdirSync(target, { recursive: true });
  const below = new Map<string, Map<string, string | undefined>>();
  for (const [path, content] of contents) {
    const [name = '', ...rest] = path.split('/');
    if (name === '..') throw new Error(`${path} is outside the project`);
    if (rest.length > 0) below.set(name, (below.get(name) ?? new Map()).set(rest.join('/'), content));
    else if (content !== undefined) writeFileSync(join(target, name), content);
  }
  for (const [name, inner] of below) {
    if (contents.get(name) === undefined) fillFolder(join(source, name), join(target, name), inner);
  }
  // Links come last, so that no write can pass through one into the real tree.
  for (const name of statIfExists(source)?.isDirectory() ? listFolder(source) : []) {
    if (!contents.has(name) && !below.has(name)) symlinkSync(join(source, name), join(target, name));
  }
}
