import { writeFileSync } from 'node:fs';
import { errorCode, replaceFile, statIfExists, withFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export function stampPath(...name: readonly string[]): string {
  return statePath('stamps', ...name);
}

/**
 * True once in each interval, and for one caller only, however many sessions start together. Otherwise it costs one
 * stat. A job that has never run is due at once, unless it is `later`.
 */
export function takeTurn(job: string, intervalMs: number, first: 'now' | 'later' = 'now'): boolean {
  const last = statIfExists(stampPath(job))?.mtimeMs;
  // A stamp far in the future was made by a wrong clock.
  if (last !== undefined && Math.abs(Date.now() - last) < intervalMs) return false;
  const turn = stampPath(`${job}.after-${last ?? 'none'}`);
  try {
    withFolder(turn, () => writeFileSync(turn, '', { flag: 'wx' }));
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  } finally {
    // Also by the loser, in case the winner was killed just here.
    replaceFile(stampPath(job), '');
  }
  return last !== undefined || first === 'now';
}
