import type { HostId } from '../../src/hosts/event.ts';
import { listFolder, readText } from '../../src/state/files.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import type { Verdict } from '../../src/verify/verdict.ts';
import { loadFramework } from '../support/cleared.ts';
import { createWorld, replace, startSession, waitUntil, type FakeSession, type Project } from '../support/index.ts';
import { onboardedProject, type OnboardedOptions } from '../support/onboarded.ts';
import type { SessionOptions } from '../support/sessions/fake-session.ts';

export const SHOP_FILES = {
  'cart.mjs': 'export const total = (a, b) => a + b;\n',
  'cart.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.mjs';

test('adds prices', () => {
  assert.equal(total(2, 3), 5);
});
`,
};
export const BREAK = replace('cart.mjs', 'a + b', 'a - b');
export const FIX = replace('cart.mjs', 'a - b', 'b + a');
export const TIDY = replace('cart.mjs', 'a + b', 'b + a');

/** A project with one real test, and no stages unless `config` asks for them. */
export function openShop(
  { files, checks, config, name }: OnboardedOptions = {},
  world = createWorld(),
): Promise<Project> {
  return onboardedProject(world, {
    name,
    files: { ...SHOP_FILES, ...files },
    checks: checks ?? { test: 'node cart.test.mjs' },
    config: { stages_mode: 'off', ...config },
  });
}

/** A session that has been asked for something and has loaded the framework. */
export async function startTurn(
  shop: Project,
  host: HostId = 'claude-code',
  options?: SessionOptions,
): Promise<FakeSession> {
  const session = await startSession(shop, host, options);
  await session.prompt();
  await loadFramework(session);
  return session;
}

/** As the runner last wrote them, oldest first. */
export function storedVerdicts({ world }: Project): Verdict[] {
  const folder = world.home.path(STATE_FOLDER, 'verdicts');
  return listFolder(folder)
    .filter((name) => name.endsWith('.verdict.json'))
    .map((name) => JSON.parse(readText(`${folder}/${name}`)!) as Verdict)
    .sort((first, second) => first.startedAt - second.startedAt);
}

export function awaitVerdict(
  shop: Project,
  isWanted = (verdict: Verdict): unknown => verdict.finishedAt,
): Promise<Verdict> {
  return waitUntil(
    () => storedVerdicts(shop).slice(-1).find(isWanted),
    () => `no such verdict: ${JSON.stringify(storedVerdicts(shop))}`,
  );
}

/** Shell text that notes each run outside the project. */
export const COUNT_RUN = 'echo run >> "$HOME/runs"';

export function countRuns({ world }: Project): number {
  return world.home.has('runs') ? world.home.read('runs').split('\n').length - 1 : 0;
}

/** Shell text that waits until the test calls `release`. */
export const WAIT = 'until [ -e "$HOME/go" ]; do sleep 0.05; done';

export function release({ world }: Project): void {
  world.home.write({ go: '' });
}
