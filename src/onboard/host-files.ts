import { lstatSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { parse } from 'jsonc-parser';
import type { HostId } from '../hosts/event.ts';
import { HOOK_SETTINGS, markAsProject, type HookTable } from '../setup/hook-table.ts';
import { mergeHooks, removePaqadAiHooks } from '../setup/merge-hooks.ts';
import { chooseHookTable } from '../setup/register-hooks.ts';
import { readText, statIfExists } from '../state/files.ts';
import { FORMAT_VERSION } from '../state/records.ts';
import { findFreeKeys, setKeys, unsetKeys } from './attribution.ts';
import { isTracked, type Recipe, type TrackedFiles } from './file-plan.ts';
import { HASH_MARKERS, placeBlock, removeBlocks } from './marked-block.ts';

/** `settings.hooks.json`: what paqad added, so that it takes out that and no more. */
type HookRecord = { readonly file?: string; readonly hooks?: object; readonly attribution?: readonly string[] };

export type HostPlace = { readonly root: string; readonly tracked: TrackedFiles; readonly host: HostId };

const RECORD_NAME = 'settings.hooks.json';

/** The first of the host's project files that git does not track. With none, the user-level hooks do the work alone. */
export function chooseHookFile({ root, tracked, host }: HostPlace): string | undefined {
  return HOOK_SETTINGS[host].projectFiles.find((path) => !isTracked(root, tracked, path));
}

export function addHostFiles(place: HostPlace, version: string | undefined, stripAttribution: boolean): Recipe[] {
  const { root, host } = place;
  const { projectFiles, attribution, userFile } = HOOK_SETTINGS[host];
  const file = chooseHookFile(place);
  const previous = parseHookRecord(readIfFile(join(root, recordPath(host))));
  let record: HookRecord = {};
  const addHooks = (text: string): string => {
    const table = markAsProject(host, chooseHookTable(host, version, text));
    const merged = mergeHooks(removePaqadAiHooks(text, host), host, table);
    record = { file, hooks: Object.fromEntries(table) };
    if (!attribution) return merged;
    const added = previous.file === file ? (previous.attribution ?? []) : [];
    // A value in a project's file would override the user's own in any other.
    const others = [userFile(), ...projectFiles.filter((path) => path !== file).map((path) => join(root, path))];
    const texts = [unsetKeys(merged, attribution, added), ...others.map(readIfFile)];
    const wanted = stripAttribution ? findFreeKeys(attribution, texts) : [];
    record = { ...record, attribution: wanted };
    const dropped = added.filter((name) => !wanted.includes(name));
    return setKeys(unsetKeys(merged, attribution, dropped), attribution, wanted);
  };
  const ignored = [...(file ? [basename(file)] : []), RECORD_NAME].join('\n');
  return [
    { path: inHostFolder(host, '.gitignore'), edit: (text = '') => placeBlock(text, HASH_MARKERS, ignored) },
    ...projectFiles.map((path): Recipe => ({
      path,
      local: true,
      edit: (text) =>
        path === file ? addHooks(text?.trim() ? text : '{}\n') : text?.trim() ? removePaqadAiHooks(text, host) : text,
    })),
    {
      path: recordPath(host),
      local: true,
      needs: file,
      edit: () => `${JSON.stringify({ v: FORMAT_VERSION, ...record }, undefined, 2)}\n`,
    },
  ];
}

export function removeHostFiles(place: HostPlace): Recipe[] {
  const { root, tracked, host } = place;
  const { projectFiles, attribution } = HOOK_SETTINGS[host];
  const record = parseHookRecord(readIfFile(join(root, recordPath(host))));
  const noHooks: HookTable = new Map();
  const clean = (path: string, text: string): string | undefined => {
    const unhooked = mergeHooks(removePaqadAiHooks(text, host), host, noHooks);
    const own =
      attribution && path === record.file ? unsetKeys(unhooked, attribution, record.attribution ?? []) : unhooked;
    const isPlainFile = !isTracked(root, tracked, path) && !isLink(join(root, path));
    return own !== text && own.trim() === '{}' && isPlainFile ? undefined : own;
  };
  return [
    ...projectFiles.map((path): Recipe => ({
      path,
      local: true,
      edit: (text) => (text?.trim() ? clean(path, text) : text),
    })),
    { path: recordPath(host), local: true, needs: record.file, edit: () => undefined },
    {
      path: inHostFolder(host, '.gitignore'),
      needs: record.file,
      edit: (text) => text && (removeBlocks(text, HASH_MARKERS) || undefined),
    },
  ];
}

export function recordPath(host: HostId): string {
  return inHostFolder(host, RECORD_NAME);
}

export function inHostFolder(host: HostId, name: string): string {
  return posix.join(posix.dirname(HOOK_SETTINGS[host].projectFiles[0]), name);
}

/** paqad-ai's file of this name, like a damaged one, says nothing about what to take out. */
export function parseHookRecord(text: string): HookRecord {
  const record = parse(text) as HookRecord | undefined;
  return { file: record?.file, attribution: Array.isArray(record?.attribution) ? record.attribution : [] };
}

function readIfFile(path: string): string {
  return (statIfExists(path)?.isFile() && readText(path)) || '';
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}
