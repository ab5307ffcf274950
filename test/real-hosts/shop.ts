import type { HostId } from '../../src/hosts/event.ts';
import type { Mode } from '../../src/project/mode.ts';
import { ask, createWorld, installHooks, replace, run, tool, type Action, type Project } from '../support/index.ts';

export const OLD_PRICE = 'export const price = 1;\n';
export const NEW_PRICE = 'export const price = 2;\n';
export const RAISE_PRICE = replace('price.ts', 'price = 1', 'price = 2');

export const DATABASE = { text: 'Which database?', options: ['Postgres', 'SQLite'] };
export const ASK_DATABASE = ask(DATABASE);

/** A command for which the host wants permission. It makes the file `made.txt`. */
export function makeFile(host: HostId): Action {
  if (host !== 'codex-cli') return run('touch made.txt');
  const escalation = { sandbox_permissions: 'require_escalated', justification: 'Make the file?' };
  return tool('exec_command', { cmd: 'touch made.txt', ...escalation });
}

/** What each host's own permission prompt says. Enter there means yes. */
export const OWN_PROMPT: Readonly<Record<HostId, RegExp>> = {
  'claude-code': /Do you want to/,
  'codex-cli': /Would you like to run/,
  'gemini-cli': /Allow once/,
};

/** A project that is not onboarded, in a home where `paqad install` has run. */
export async function setUpShop(
  host: HostId,
  { mode, deadlineSecs }: { mode?: Mode; deadlineSecs?: number } = {},
): Promise<Project> {
  const shop = createWorld().project('shop', { 'price.ts': OLD_PRICE });
  await installHooks(shop.world, host, deadlineSecs);
  if (mode) await shop.paqad(['mode', mode]);
  return shop;
}
