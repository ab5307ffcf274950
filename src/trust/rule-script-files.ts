import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RULE_SCRIPTS_FOLDER } from '../project/own-folder.ts';
import { listFolder, statIfExists } from '../state/files.ts';
import { UnreadableRecordError } from '../state/records.ts';

const NOT_CODE = new Set(['__fixtures__', '.cache', '.history', '.gitkeep', '.DS_Store']);
const MAX_ENTRIES = 2000;
const MAX_BYTES = 4 * 1024 * 1024;

/** Every file that a rule script could load from its folder, by its path from the root. Links are followed. */
export function readRuleScriptFiles(root: string): Map<string, string> {
  const files = new Map<string, string>();
  const paths = [RULE_SCRIPTS_FOLDER];
  let bytes = 0;
  for (const path of paths) {
    const stats = statIfExists(join(root, path));
    bytes += stats?.isFile() ? stats.size : 0;
    if (paths.length > MAX_ENTRIES || bytes > MAX_BYTES)
      throw new UnreadableRecordError(`${RULE_SCRIPTS_FOLDER} is too large to approve: over 2,000 files or 4 MB.`);
    if (stats?.isFile()) files.set(path, readExactly(join(root, path)));
    const names = stats?.isDirectory() ? listFolder(join(root, path)).sort() : [];
    paths.push(...names.filter((name) => !NOT_CODE.has(name)).map((name) => `${path}/${name}`));
  }
  return files;
}

/** Decoding other bytes as UTF-8 would give two different files the same text. */
function readExactly(path: string): string {
  const bytes = readFileSync(path);
  return isUtf8(bytes) ? bytes.toString() : `Not text. In base64: ${bytes.toString('base64')}`;
}
