import { writeFileSync } from 'atomically';
import { errorMessage } from '../text/format.ts';
import { parseLine } from './parse.ts';
import { readConfigFile } from './sources.ts';
import type { SettingKey, Settings } from './table.ts';

/** Sets one key in a settings file. Its other lines, line endings, mode and any link to it stay as they are. */
export function writeSetting<Key extends SettingKey>(path: string, key: Key, value: Settings[Key]): void {
  try {
    const saved = readConfigFile(path) ?? '';
    const wanted = `${key}=${String(value)}`;
    const isOwn = (line: string): boolean => parseLine(line)?.key === key;
    const lineEnd = saved.includes('\r\n') ? '\r\n' : '\n';
    const edited = saved.split(/[\r\n]/).some(isOwn)
      ? saved.replace(/[^\r\n\uFEFF]+/g, (line) => (isOwn(line) ? wanted : line))
      : saved + (/(?:^\uFEFF?|[\r\n])$/.test(saved) ? '' : lineEnd) + wanted + lineEnd;
    if (edited !== saved) writeFileSync(path, edited);
  } catch (error) {
    throw new Error(`${path} was left as it is: ${errorMessage(error)}`, { cause: error });
  }
}
