import { resolve } from 'node:path';
import type { Invocation } from '../shell/analysis.ts';
import { parseOptions } from '../shell/options.ts';

/** The folder that a run of paqad is about: its `--project-root`, or else where it runs. */
export function findRunFolder({ args, cwd }: Invocation, fallback: string): string {
  return resolve(cwd ?? fallback, parseOptions(args, { valued: '--project-root' }).value('--project-root') ?? '.');
}
