import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runGit, splitEntries } from '../../git/run-git.ts';
import type { Checkout } from '../../project/checkout.ts';
import { statIfExists } from '../../state/files.ts';

/** The project's files, by path from its root: those that git does not ignore, apart from paqad's own. */
export async function listTreeFiles({ root, git }: Checkout): Promise<string[]> {
  if (!git) return walkFolder(root, '');
  const listing = await runGit(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const paths = [...new Set(splitEntries(listing))];
  return paths.filter((path) => !path.startsWith('.paqad/') && statIfExists(join(root, path))?.isFile());
}

function walkFolder(root: string, prefix: string): string[] {
  return readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isFile()) return [prefix + entry.name];
    const isOwnFolder = entry.isDirectory() && !['.git', '.paqad', 'node_modules'].includes(entry.name);
    return isOwnFolder ? walkFolder(root, `${prefix}${entry.name}/`) : [];
  });
}
