import { randomUUID } from 'node:crypto';
import { execaSync } from 'execa';
import { killTree } from './processes.ts';
import { matches, waitUntil, type Pattern } from './wait-until.ts';
import type { World } from './world.ts';

/** A tmux server of the world's own. */
export class Tmux {
  readonly socket: string;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.socket = world.path(`tmux-${randomUUID().slice(0, 8)}`);
    const pid = this.run('-f', '/dev/null', 'new-session', '-d', '-P', '-F', '#{pid}', 'sh');
    world.onClose(() => killTree(Number(pid)));
  }

  run(...args: string[]): string {
    // Without SHELL, tmux starts each pane through the user's login shell.
    const env = this.#world.env({ SHELL: '/bin/sh' });
    return execaSync('tmux', ['-S', this.socket, ...args], { env, extendEnv: false }).stdout;
  }

  /** A pane with a shell, alone in a session of that size. */
  openPane({ cwd = this.#world.root, columns = 100, rows = 40 } = {}): Pane {
    const size = ['-x', String(columns), '-y', String(rows)];
    return new Pane(this, this.run('new-session', '-d', '-P', '-F', '#{pane_id}', '-c', cwd, ...size, 'sh'));
  }
}

export class Pane {
  readonly tmux: Tmux;
  readonly id: string;

  constructor(tmux: Tmux, id: string) {
    this.tmux = tmux;
    this.id = id;
  }

  screen(): string {
    return this.tmux.run('capture-pane', '-p', '-t', this.id).trimEnd();
  }

  /** Keys by tmux's names: `Enter`, `Escape`, `C-c`. */
  press(...keys: string[]): void {
    this.tmux.run('send-keys', '-t', this.id, ...keys);
  }

  type(text: string): void {
    this.press('-l', '--', text);
  }

  async waitFor(...patterns: Pattern[]): Promise<void> {
    await waitUntil(
      () => patterns.every((pattern) => matches(this.screen(), pattern)),
      () => `waited for ${patterns.join(' and ')}. The pane:\n${this.screen()}`,
    );
  }
}
