import lessThan from 'semver/functions/lt.js';
import { ADAPTERS } from '../hosts/adapters.ts';
import { claudeHookSettings } from '../hosts/claude-code/hook-settings.ts';
import { codexHookSettings } from '../hosts/codex-cli/hook-settings.ts';
import type { HostId } from '../hosts/event.ts';
import { geminiHookSettings } from '../hosts/gemini-cli/hook-settings.ts';
import type { HookHandler, HookSettings } from '../hosts/hook-settings.ts';
import { writeHookCommand } from './hook-command.ts';

export const HOOK_SETTINGS: Readonly<Record<HostId, HookSettings>> = {
  'claude-code': claudeHookSettings,
  'codex-cli': codexHookSettings,
  'gemini-cli': geminiHookSettings,
};

/** paqad's handler for each event, by the name of its registration. */
export type HookTable = ReadonlyMap<string, HookHandler>;

const HOLD_TIMEOUT_SECS = 3600;
const USUAL_TIMEOUT_SECS = 60;

/** Without a version, the table for the host's newest release. */
export function buildHookTable(
  host: HostId,
  version?: string,
  platform: NodeJS.Platform = process.platform,
): HookTable {
  const settings = HOOK_SETTINGS[host];
  const command = writeHookCommand(host, platform);
  return new Map(
    settings.registrations
      .filter(({ since }) => !(since && version && lessThan(version, since)))
      .map(({ event, holds, extras, timeoutSecs = USUAL_TIMEOUT_SECS }) => [
        event,
        {
          ...settings.writeHandler(
            [command, ...event.split(' ').slice(1)].join(' '),
            holds ? HOLD_TIMEOUT_SECS : timeoutSecs,
            holds ? 'Waiting for paqad' : undefined,
          ),
          ...extras,
        },
      ]),
  );
}

/** Where a host runs the user's entry and the project's side by side, an option lets the hook tell them apart. */
export function markAsProject(host: HostId, table: HookTable): HookTable {
  if (!ADAPTERS[host].runsDuplicates) return table;
  return new Map(
    [...table].map(([event, handler]) => [event, { ...handler, command: `${handler.command} --project` }]),
  );
}
