import { readdirSync, statSync } from 'node:fs';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { startCleared } from '../support/decisions.ts';
import { Folder } from '../support/folder.ts';
import { createWorld, type FakeSession, type Project, type World } from '../support/index.ts';
import { onboardedProject, type OnboardedOptions } from '../support/onboarded.ts';

/** The guard stops it in every state of a repository. No test runs it. */
export const DESTRUCTIVE = 'git push --force origin main';

export type Scene = { world: World; shop: Project; state: Folder; agent: FakeSession };

/** An onboarded project, and a session that has cleared its gates. */
export async function openShop(options?: OnboardedOptions, world = createWorld()): Promise<Scene> {
  const shop = await onboardedProject(world, { files: { 'src/cart.js': 'export const total = 1;\n' }, ...options });
  return { world, shop, state: stateOf(world), agent: await startCleared(shop) };
}

export function stateOf({ home }: World): Folder {
  return new Folder(home.path(STATE_FOLDER));
}

/** Absolute paths. */
export function listFiles(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => `${folder}/${name}`)
    .filter((path) => pattern.test(path) && statSync(path, { throwIfNoEntry: false })?.isFile());
}
