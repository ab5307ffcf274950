import { vi } from 'vitest';
import type { MessageKind } from '../../src/messages/kinds.ts';
import { postMessage } from '../../src/messages/post.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import type { Dashboard } from './dashboard.ts';
import type { FakeSession } from './sessions/fake-session.ts';
import type { World } from './world.ts';

/** `t`, the text, Enter. */
export async function talk(dashboard: Dashboard, text: string): Promise<void> {
  dashboard.press('t');
  await dashboard.waitFor(/To \S+ · /);
  dashboard.paste(text);
  await dashboard.waitFor(text.trim().split(/\s/).at(-1) ?? '');
  dashboard.press('Enter');
  await dashboard.waitForGone(/To \S+ · /);
}

/** Queues a message as the dashboard does, without one. */
export function post({ host, id, project, pid }: FakeSession, text: string, kind: MessageKind = 'message'): void {
  const place = { root: project.root, project: 'shop', enforcement: 'inbox' } as const;
  asUserOf(project.world, () => postMessage({ key: sessionKey(host, id), host, pid, ...place }, text, kind));
}

export function asUserOf<Result>(world: World, work: () => Result): Result {
  const { HOME } = process.env;
  vi.stubEnv('HOME', world.home.root);
  try {
    return work();
  } finally {
    vi.stubEnv('HOME', HOME);
  }
}
