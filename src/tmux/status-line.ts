import { writeFileSync } from 'node:fs';
import { countWaiting } from '../sessions/status.ts';
import { errorMessage } from '../text/format.ts';

/** Prints fixed words and a number, since tmux expands what it is given. Returns a label for the code cache. */
export function printStatusLine(): string {
  try {
    const count = countWaiting();
    writeFileSync(1, count > 0 ? `paqad: ${count} waiting\n` : '\n');
    return count > 0 ? 'waiting' : 'quiet';
  } catch (error) {
    // An empty segment would read as nothing waiting.
    writeFileSync(1, 'paqad: run paqad status\n');
    writeFileSync(2, `paqad: ${JSON.stringify(errorMessage(error))}\n`);
    process.exitCode = 1;
    return 'failed';
  }
}
