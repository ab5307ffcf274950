import { join, sep } from 'node:path';

const NEEDS_NORMALISING = /(?:^|\/)\.\.?(?:\/|$)|\/\/|\/$/;

/**
 * `path.join` for code that every hook runs. That walks each character in JavaScript, so often that V8 starts to
 * optimise it, and the process then waits for the optimiser before it exits.
 */
export function joinPath(folder: string, ...names: readonly string[]): string {
  const joined = [folder, ...names].join('/');
  return folder !== '' && isNormal(joined) ? joined : join(folder, ...names);
}

/** False on Windows, where paths are left to `node:path`. */
export function isNormal(path: string): boolean {
  return sep === '/' && !NEEDS_NORMALISING.test(path);
}
