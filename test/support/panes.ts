import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { HostId } from '../../src/hosts/event.ts';
import { sessionKey, type SessionRef } from '../../src/sessions/session-ref.ts';
import { PAQAD } from './cleared.ts';
import type { Project } from './project.ts';
import { startSession, type FakeSession } from './sessions/fake-session.ts';
import { Terminal } from './terminal.ts';
import type { Pane, Tmux } from './tmux.ts';
import { waitUntil } from './wait-until.ts';
import type { Env, World } from './world.ts';

export function readFormat({ tmux, id }: Pane, format: string): string {
  return tmux.run('display-message', '-p', '-t', id, format);
}

/** A terminal attached to the pane's session, as a person's would be. */
export async function attachTo(world: World, pane: Pane): Promise<Terminal> {
  const client = new Terminal(world, ['tmux', '-S', pane.tmux.socket, 'attach', '-t', pane.id], { columns: 160 });
  await client.until(() => listShownPanes(pane.tmux).includes(pane.id), 'tmux to attach');
  return client;
}

/** The active pane of each attached terminal. */
export function listShownPanes(tmux: Tmux): string[] {
  return tmux.run('list-clients', '-F', '#{pane_id}').split('\n');
}

export function waitUntilShown({ tmux, id }: Pick<Pane, 'tmux' | 'id'>): Promise<unknown> {
  return waitUntil(
    () => listShownPanes(tmux).includes(id),
    () => `a terminal to show ${id}, not ${listShownPanes(tmux).join()}`,
  );
}

export async function openDashboardInPane(pane: Pane, variables = ''): Promise<void> {
  pane.type(`${variables} ${PAQAD} tui\n`);
  await pane.waitFor('? help');
}

/** A Claude session whose hooks name the pane's shell as their agent. */
export function startSessionInPane(project: Project, pane: Pane): Promise<FakeSession> {
  const env = { TMUX: `${pane.tmux.socket},1,0`, TMUX_PANE: pane.id, CLAUDE_PID: readFormat(pane, '#{pane_pid}') };
  return startSession(project, 'claude-code', { env });
}

export function refInPane({ root }: Project, pane: Pane, pid: number, host: HostId = 'claude-code'): SessionRef {
  const tmux = { socket: pane.tmux.socket, pane: pane.id };
  return { key: sessionKey(host, 'one'), host, root, project: 'shop', enforcement: 'inbox', pid, tmux };
}

/** Puts shell scripts in the place of programs. Gives the environment that finds them first. */
export function shadowPrograms(world: World, scripts: Readonly<Record<string, string>>): Env {
  for (const [name, script] of Object.entries(scripts)) {
    world.write({ [`shadow/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(world.path('shadow', name), 0o755);
  }
  return { PATH: [world.path('shadow'), world.env().PATH].join(delimiter) };
}
