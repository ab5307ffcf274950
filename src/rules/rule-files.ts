import { readdirSync, statSync, type Stats } from 'node:fs';
import { errorCode } from '../state/files.ts';
import { RULES_FOLDER } from './rule.ts';

/** `stats` is missing for a file or folder that cannot be looked at. */
export type RuleFile = { readonly path: string; readonly stats?: Stats };

/** Every Markdown file under the rules folder, in a fixed order. */
export function listRuleFiles(root: string): RuleFile[] {
  const files: RuleFile[] = [];
  // Links can make a folder contain itself.
  const visited = new Set<number>();

  function visit(path: string): void {
    try {
      const stats = statSync(`${root}/${path}`, { throwIfNoEntry: false });
      if (stats?.isFile() && /\.md$/i.test(path)) files.push({ path, stats });
      if (!stats?.isDirectory() || visited.has(stats.ino)) return;
      visited.add(stats.ino);
      for (const name of readdirSync(`${root}/${path}`).sort()) visit(`${path}/${name}`);
    } catch (error) {
      if (errorCode(error) !== 'ENOTDIR') files.push({ path });
    }
  }

  visit(RULES_FOLDER);
  return files;
}
