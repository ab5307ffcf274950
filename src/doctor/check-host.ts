import { findClaudeObstacles } from '../hosts/claude-code/find-obstacles.ts';
import { findCodexObstacles } from '../hosts/codex-cli/find-obstacles.ts';
import type { HostId } from '../hosts/event.ts';
import { findGeminiObstacles } from '../hosts/gemini-cli/find-obstacles.ts';
import type { HookSetup, Obstacle } from '../hosts/obstacle.ts';
import type { Checkout } from '../project/checkout.ts';
import { readHostVersion } from '../setup/find-hosts.ts';
import { buildHookTable, HOOK_SETTINGS } from '../setup/hook-table.ts';
import { checkEntries } from './check-entries.ts';
import { fail, pass, warn, type Check } from './check.ts';
import { readHookFiles } from './hook-files.ts';
import { probeHook } from './probe-hook.ts';

const OBSTACLE_FINDERS: Readonly<Record<HostId, (setup: HookSetup) => Obstacle[] | Promise<Obstacle[]>>> = {
  'claude-code': findClaudeObstacles,
  'codex-cli': findCodexObstacles,
  'gemini-cli': findGeminiObstacles,
};

/** Are the hooks registered, do they answer, and will the host run them? Only paqad's own commands are ever run. */
export async function checkHost(host: HostId, checkout: Checkout): Promise<Check[]> {
  const { title, assumedVersion } = HOOK_SETTINGS[host];
  const version = assumedVersion && ((await readHostVersion(host)) ?? assumedVersion);
  const files = readHookFiles(host, checkout);
  const checks = checkEntries(host, files, buildHookTable(host, version));
  const entries = files.flatMap((file) => file.entries);
  if (entries.length === 0) return checks;

  const commands = [...new Set(entries.map(({ command }) => command))];
  const names = [...new Set(entries.map(({ name, command }) => name ?? command))];
  const runs: Check[] = [];
  for (const command of commands) runs.push(await probeHook(host, command, checkout.root));
  const obstacles = await OBSTACLE_FINDERS[host]({ root: checkout.root, files, commands, names });
  const name = `${title} settings`;
  return [
    ...checks,
    ...runs.filter(
      (run, index) =>
        runs.findIndex(
          ({ status, detail }) => status === run.status && (status === 'pass' || detail === run.detail),
        ) === index,
    ),
    ...obstacles.map(({ detail, fix, minor }) => (minor ? warn : fail)(name, detail, fix)),
    ...(obstacles.length === 0 ? [pass(name, 'nothing keeps the hooks from running here')] : []),
  ];
}
