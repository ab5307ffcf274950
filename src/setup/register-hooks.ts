import { getNodeValue, stripComments } from 'jsonc-parser';
import type { HostId } from '../hosts/event.ts';
import { readHostVersion } from './find-hosts.ts';
import { buildHookTable, HOOK_SETTINGS, type HookTable } from './hook-table.ts';
import { findHandlers, mergeHooks } from './merge-hooks.ts';
import { editSettingsFile, parseSettings, type SettingsChange } from './settings-file.ts';

export type Registered = { readonly change: SettingsChange; readonly warnings: readonly string[] };

/** Puts paqad's hooks into one of a host's settings files, the user's or a project's. */
export async function registerHooks(host: HostId, path: string): Promise<Registered> {
  const version = await readVersionIfNeeded(host);
  let warnings: string[] = [];
  const change = editSettingsFile(path, (text, hasBom) => {
    const table = chooseHookTable(host, version, text);
    warnings = [...findFileWarnings(host, text, hasBom), ...describeLeftOut(host, table)];
    return mergeHooks(text, host, table);
  });
  return { change, warnings };
}

export function unregisterHooks(host: HostId, path: string): SettingsChange {
  return editSettingsFile(path, (text) => mergeHooks(text, host, new Map()));
}

/** Only a host whose events depend on its release is asked. */
export async function readVersionIfNeeded(host: HostId): Promise<string | undefined> {
  return HOOK_SETTINGS[host].assumedVersion && (await readHostVersion(host));
}

/** With the release unknown, an event that is already registered in `text` is taken to exist. */
export function chooseHookTable(host: HostId, version: string | undefined, text: string): HookTable {
  if (version) return buildHookTable(host, version);
  const assumed = buildHookTable(host, HOOK_SETTINGS[host].assumedVersion);
  const registered = findHandlers(text, host).map(({ event }) => event);
  return new Map([...buildHookTable(host)].filter(([event]) => assumed.has(event) || registered.includes(event)));
}

/** What in a settings file would keep paqad's hooks from working. */
export function findFileWarnings(host: HostId, text: string, hasBom: boolean): string[] {
  const settings = HOOK_SETTINGS[host];
  const offSwitch = settings.findOffSwitch?.(getNodeValue(parseSettings(text)));
  const has = { comments: stripComments(text) !== text, 'a byte order mark': hasBom };
  return [
    offSwitch && `"${offSwitch}" in this file turns all hooks off. paqad sees nothing until you remove it.`,
    ...settings.rejects.map((fault) => has[fault] && `${settings.title} ignores this file while it has ${fault}.`),
    /["/]aq hook /.test(text) && 'This file still has `aq hook` entries. Remove them, or both tools will ask you.',
  ].filter((warning) => typeof warning === 'string');
}

function describeLeftOut(host: HostId, table: HookTable): string[] {
  const { registrations, title } = HOOK_SETTINGS[host];
  const leftOut = registrations.map(({ event }) => event).filter((event) => !table.has(event));
  if (leftOut.length === 0) return [];
  return [
    `Hooks left out, as your ${title} may not have them: ${leftOut.join(', ')}. Run \`paqad install\` again after updating it.`,
  ];
}
