import { findNodeAtLocation, getNodeValue, parse } from 'jsonc-parser';
import { parse as parseYaml } from 'yaml';
import type { HookSettings } from '../hosts/hook-settings.ts';
import { appendEntry, removeEntry } from '../setup/json-edits.ts';
import { parseSettings } from '../setup/settings-file.ts';
import type { Recipe } from './file-plan.ts';
import { HASH_MARKERS, placeBlock, removeBlocks } from './marked-block.ts';

type Attribution = NonNullable<HookSettings['attribution']>;

const AIDER_KEYS = ['attribute-author', 'attribute-committer', 'attribute-co-authored-by'];

/** The keys that paqad may set: those that none of the user's settings, given as JSON texts, has a value for. */
export function findFreeKeys({ key, olderKey, stripped }: Attribution, texts: readonly string[]): string[] {
  const files = texts.map((text) => (parse(text) ?? {}) as Record<string, unknown>);
  const isSet = (name: string, { [key]: own, [olderKey]: older }: Record<string, unknown>): boolean =>
    older !== undefined || (own !== undefined && (typeof own !== 'object' || own === null || name in own));
  return Object.keys(stripped).filter((name) => !files.some((file) => isSet(name, file)));
}

export function setKeys(text: string, { key, stripped }: Attribution, names: readonly string[]): string {
  return names.reduce((edited, name) => {
    const root = parseSettings(edited);
    const parent = findNodeAtLocation(root, [key]);
    if (!parent) return appendEntry(edited, root, { [name]: stripped[name] }, key);
    return findNodeAtLocation(parent, [name]) ? edited : appendEntry(edited, parent, stripped[name], name);
  }, text);
}

/** A value that has been changed since paqad set it is the user's, and stays. */
export function unsetKeys(text: string, { key, stripped }: Attribution, names: readonly string[]): string {
  return names.reduce((edited, name) => {
    const node = findNodeAtLocation(parseSettings(edited), [key, name]);
    const parent = node?.parent?.parent;
    if (!node || !parent || getNodeValue(node) !== stripped[name]) return edited;
    return removeEntry(edited, parent.children?.length === 1 ? parent : node);
  }, text);
}

export function setAiderAttribution(strip: boolean): Recipe {
  return {
    path: '.aider.conf.yml',
    edit(text) {
      const own = removeBlocks(text ?? '', HASH_MARKERS);
      const free = strip ? AIDER_KEYS.filter((key) => !Object.hasOwn(Object(parseYaml(own)) as object, key)) : [];
      if (free.length === 0) return own === (text ?? '') ? text : own || undefined;
      const edited = placeBlock(text ?? '', HASH_MARKERS, free.map((key) => `${key}: false`).join('\n'));
      // Throws where lines cannot be added, as after `{ ... }`.
      parseYaml(edited);
      return edited;
    },
  };
}
