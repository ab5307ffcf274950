import { onTestFinished, vi } from 'vitest';
import type { HostId } from '../../src/hosts/event.ts';
import { findCheckout } from '../../src/project/checkout.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import { readTurnChange, type TurnChange } from '../../src/snapshots/turn-change.ts';
import { clearGates } from '../support/cleared.ts';
import type { Files } from '../support/folder.ts';
import { createWorld, startSession, type FakeSession, type Project, type World } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

export const FILES: Files = { 'src/cart.ts': 'cart\n', 'src/price.ts': 'price\n', 'notes.txt': 'notes\n' };

/** A world whose home is this process's too, so that a test can call what hooks and the dashboard call. */
export function enterWorld(): World {
  const world = createWorld();
  vi.stubEnv('HOME', world.home.root);
  vi.stubEnv('XDG_CONFIG_HOME', undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  return world;
}

export async function startWork(files = FILES, host?: HostId): Promise<{ project: Project; session: FakeSession }> {
  const project = await onboardedProject(enterWorld(), { files });
  return { project, session: await startCleared(project, host) };
}

export async function startCleared(project: Project, host?: HostId): Promise<FakeSession> {
  const session = await startSession(project, host);
  await clearGates(session);
  return session;
}

export function keyOf({ host, id }: FakeSession): string {
  return sessionKey(host, id);
}

export function readTurn(session: FakeSession, project = session.project): Promise<TurnChange> {
  return readTurnChange(findCheckout(project.root), keyOf(session));
}

/** One `status path` for each file, with `?` after it where the blame is unclear. */
export async function listTurn(session: FakeSession, project?: Project): Promise<string[]> {
  const { files, failure } = await readTurn(session, project);
  if (failure) throw new Error(failure);
  return files.map(({ status, path, blame }) => `${status} ${path}${blame === 'unclear' ? ' ?' : ''}`);
}

export async function shell(project: Project, command: string): Promise<void> {
  const { exitCode, stderr } = await project.world.run(['bash', '-ec', command], { cwd: project.root });
  if (exitCode !== 0) throw new Error(`${command} gave ${exitCode}: ${stderr}`);
}
