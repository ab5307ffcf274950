import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { WAKE_OPTION } from '../hosts/claude-code/wake.ts';
import type { HostId } from '../hosts/event.ts';
import type { HookHandler } from '../hosts/hook-settings.ts';
import { readHookOptions } from './hook-command.ts';
import { HOOK_SETTINGS, type HookTable } from './hook-table.ts';
import { appendEntry, endOf, removeEntry, replaceValue } from './json-edits.ts';
import { findProperty, parseSettings } from './settings-file.ts';

const PAQAD_AI_HOOK = /[\\/]\.paqad-ai[\\/]current[\\/]hooks[\\/]/;

/** One of paqad's handlers in a settings file, with the nodes that hold it. */
export type FoundHandler = {
  readonly event: string;
  readonly options: string;
  readonly node: Node;
  readonly group: Node;
};

/**
 * Makes the table's handlers paqad's only ones in the text of a settings file; an empty table removes them all. The
 * user's own entries keep their text and their place.
 */
export function mergeHooks(text: string, host: HostId, table: HookTable): string {
  // Checked before any edit, so that a fault's line number is the one in the user's file.
  const hooks = findProperty(text, parseSettings(text), 'hooks', 'object');
  for (const event of table.keys()) if (hooks) findProperty(text, hooks, nameHostEvent(event), 'array');
  const surplus = findHandlers(text, host).find((found, _index, all) => isSurplus(found, all, table));
  if (surplus) return mergeHooks(removeHandler(text, host, surplus), host, table);
  return [...table].reduce((merged, [event, handler]) => placeHandler(merged, host, event, handler), text);
}

export function findHandlers(text: string, host: HostId): FoundHandler[] {
  return findCommands(text, (command) => readHookOptions(command, host));
}

/** From the end, so that on Codex no empty group has to keep the place of another of them. */
export function removePaqadAiHooks(text: string, host: HostId): string {
  const last = findCommands(text, (command) => (PAQAD_AI_HOOK.test(command) ? '' : undefined)).at(-1);
  return last ? removePaqadAiHooks(removeHandler(text, host, last), host) : text;
}

function findCommands(text: string, readOptions: (command: string) => string | undefined): FoundHandler[] {
  const events = findProperty(text, parseSettings(text), 'hooks', 'object')?.children ?? [];
  return events.flatMap(({ children: [key, groups] = [] }) =>
    listItems(groups).flatMap((group) =>
      listItems(findNodeAtLocation(group, ['hooks'])).flatMap((node) => {
        const options = readOptions(String(findNodeAtLocation(node, ['command'])?.value));
        const event = options?.includes(WAKE_OPTION) ? `${key?.value} ${WAKE_OPTION}` : String(key?.value);
        return options === undefined ? [] : [{ event, options, node, group }];
      }),
    ),
  );
}

function isSurplus(found: FoundHandler, all: readonly FoundHandler[], table: HookTable): boolean {
  const seesEveryTool = ({ group }: FoundHandler): boolean =>
    ['', '*'].includes(findNodeAtLocation(group, ['matcher'])?.value ?? '');
  return !table.has(found.event) || found !== all.find((other) => other.event === found.event && seesEveryTool(other));
}

/** Takes with it the group, the event and `hooks` itself, as far as they hold nothing else. */
function removeHandler(text: string, host: HostId, { node, group }: FoundHandler): string {
  const groups = group.parent;
  const hooks = groups?.parent?.parent;
  const holdsOthersPlaces = HOOK_SETTINGS[host].trustsByPosition && group !== groups?.children?.at(-1);
  if (!groups || !hooks || holdsOthersPlaces || !holdsOneEntry(text, node.parent)) return removeEntry(text, node);
  if (!holdsOneEntry(text, groups)) return removeEntry(text, group);
  return removeEntry(text, holdsOneEntry(text, hooks) ? hooks : groups);
}

function placeHandler(text: string, host: HostId, event: string, handler: HookHandler): string {
  const root = parseSettings(text);
  const hooks = findProperty(text, root, 'hooks', 'object');
  const group = { hooks: [handler] };
  if (!hooks) return appendEntry(text, root, { [nameHostEvent(event)]: [group] }, 'hooks');
  const groups = findProperty(text, hooks, nameHostEvent(event), 'array');
  if (!groups) return appendEntry(text, hooks, [group], nameHostEvent(event));
  const found = findHandlers(text, host).find((candidate) => candidate.event === event);
  if (!found) return appendEntry(text, groups, group);
  const usersOptions = found.options.replace(readHookOptions(handler.command, host) ?? '', '');
  const wanted = { ...handler, command: handler.command + usersOptions };
  return isDeepStrictEqual({ ...getNodeValue(found.node) }, wanted) ? text : replaceValue(text, found.node, wanted);
}

function nameHostEvent(registration: string): string {
  return registration.replace(/ .*/, '');
}

/** A comment counts as an entry. */
function holdsOneEntry(text: string, container: Node | undefined): boolean {
  const [only] = container?.children ?? [];
  return (
    only !== undefined &&
    container !== undefined &&
    text.slice(container.offset + 1, endOf(container) - 1).trim().length === only.length
  );
}

function listItems(node: Node | undefined): Node[] {
  return (node?.type === 'array' && node.children) || [];
}
