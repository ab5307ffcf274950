import { resolve } from 'node:path';
import { readText, statIfExists } from '../../state/files.ts';
import type { Scene } from '../scene.ts';

const MAX_SCRIPT_BYTES = 16 * 1024 * 1024;

/** What a script file will hold: what is there now, and what earlier commands of the line write to it. */
export function readScript({ invocation, earlier, analysis }: Scene, name: string): string[] {
  if (invocation.cwd === undefined && !name.startsWith('/')) return [];
  const path = resolve(invocation.cwd ?? '/', name);
  const isWritten = analysis.effects.some((effect) => effect.kind === 'write' && effect.path === path);
  const written = isWritten
    ? earlier.flatMap(({ program, args, stdin }) => stdin ?? (/^(?:echo|printf)$/.test(program) ? args : []))
    : [];
  const stats = statIfExists(path);
  if (!stats?.isFile()) return written;
  if (stats.size > MAX_SCRIPT_BYTES) throw new Error(`${name} is larger than 16 MB`);
  return [...written, readText(path) ?? ''];
}

/** What a program reads on its standard input, where that can be known. */
export function readInput(scene: Scene): string[] {
  const { stdin, stdinFile } = scene.invocation;
  if (stdin !== undefined) return [stdin];
  return stdinFile === undefined ? [] : readScript(scene, stdinFile);
}
