import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import type { Folder } from '../folder.ts';

type Table = Record<string, unknown>;

/** Adds to a JSON or TOML file. What is there already wins, so a test can set anything beforehand. */
export function addSettings(home: Folder, name: string, additions: Table): void {
  const isToml = name.endsWith('.toml');
  const present: Table = home.has(name) ? (isToml ? parseToml : parseJson)(home.read(name)) : {};
  const merged = merge(additions, present);
  home.write({ [name]: isToml ? stringifyToml(merged) : JSON.stringify(merged, undefined, 2) });
}

function merge(base: Table, top: Table): Table {
  const merged = { ...base, ...top };
  for (const [key, value] of Object.entries(base)) {
    if (isTable(value) && isTable(top[key])) merged[key] = merge(value, top[key]);
  }
  return merged;
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
