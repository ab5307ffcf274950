import type { HostId } from '../../src/hosts/event.ts';
import type { World } from './world.ts';

const HOOK_FILES: Readonly<Record<HostId, string>> = {
  'claude-code': '.claude/settings.json',
  'codex-cli': '.codex/hooks.json',
  'gemini-cli': '.gemini/settings.json',
};

/** Runs `paqad install` for one host. A deadline is added as a person would add it, by editing the hook's command. */
export async function installHooks(world: World, host: HostId, deadlineSecs?: number): Promise<void> {
  const { exitCode, stdout, stderr } = await world.paqad(['install', '--providers', host]);
  if (exitCode !== 0) throw new Error(`paqad install failed:\n${stdout}\n${stderr}`);
  if (deadlineSecs === undefined) return;
  const file = HOOK_FILES[host];
  world.home.write({ [file]: world.home.read(file).replaceAll(` hook ${host}`, `$& --deadline-secs ${deadlineSecs}`) });
}
