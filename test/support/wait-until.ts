import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 30_000;

/** Polls until `check` gives something truthy, and returns it. `explain` words the failure. */
export async function waitUntil<Value>(
  check: () => Value | Promise<Value>,
  explain: () => string,
  patienceMs = PATIENCE_MS,
): Promise<Exclude<NonNullable<Value>, false>> {
  // Made before the first wait, so that its stack names the line of the test.
  const failure = new Error();
  const deadline = Date.now() + patienceMs;
  do {
    const value = await check();
    if (value) return value as Exclude<NonNullable<Value>, false>;
    await sleep(20);
  } while (Date.now() < deadline);
  failure.message = `Gave up after ${patienceMs / 1000} s: ${explain()}`;
  throw failure;
}

export type Pattern = string | RegExp;

export function matches(text: string, pattern: Pattern): boolean {
  return typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) !== -1;
}
