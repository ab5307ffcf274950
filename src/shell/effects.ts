import { join } from 'node:path';
import type { Effect, SourceRange, UnresolvedTarget, WriteMode } from './analysis.ts';
import { followLinks, isStream, resolvePath } from './paths.ts';
import { addOnce, type Report } from './report.ts';
import { knownValue, type Value } from './value.ts';

/** Where effects come from. */
export type EffectOrigin = {
  readonly report: Report;
  readonly range: SourceRange;
  readonly remote?: boolean;
  readonly invocation?: number;
};

/** Records effects on the files that words name. */
export type Recorder = {
  readonly read: (file: Value) => void;
  /** Looks at names and sizes only. */
  readonly list: (file: Value) => void;
  readonly write: (file: Value, mode: WriteMode, source?: string) => void;
  readonly remove: (file: Value, recursive: boolean, movedTo?: string) => void;
  readonly makeFolder: (folder: Value) => void;
  readonly outward: (action: string) => void;
  readonly unknown: (cause: string, facts?: { readonly forksItself: boolean }) => void;
};

const NETWORK_DEVICE = /^\/dev\/(?:tcp|udp)\//;

export function createRecorder({ report, range, remote, invocation }: EffectOrigin, cwd?: string): Recorder {
  const origin = { range, invocation };
  const add = (effect: Effect): void => {
    if (!remote) addOnce(report, report.effects, effect);
  };
  const outward = (action: string): void => add({ kind: 'outward', action, ...origin });
  const unknown: Recorder['unknown'] = (cause, facts) => add({ kind: 'unknown', cause, ...facts, ...origin });

  function addUnresolved(file: Value, change: Pick<UnresolvedTarget, 'operation' | 'recursive' | 'mode'>): void {
    const { text, lead, selection } = file;
    const within = lead ? resolvePath(cwd, knownValue(lead.slice(0, lead.lastIndexOf('/') + 1))) : undefined;
    const cause = `${change.operation}s files that cannot be named beforehand`;
    add({ kind: 'unknown', cause, target: { ...change, text, within, selection }, ...origin });
  }

  function read(file: Value): void {
    if (file.known && (file.text === '-' || file.text === '')) return;
    if (NETWORK_DEVICE.test(file.text)) return outward('opens a network connection');
    const path = resolvePath(cwd, file);
    if (path === undefined) {
      for (const pattern of listPatterns(file)) add({ kind: 'read', path: pattern, unresolved: true, ...origin });
    } else if (!isStream(path)) add({ kind: 'read', path, ...origin });
  }

  function list(file: Value): void {
    const path = resolvePath(cwd, file);
    if (!remote) for (const found of path === undefined ? listPatterns(file) : [path]) report.listed.add(found);
  }

  function write(file: Value, mode: WriteMode, source?: string): void {
    if (file.known && file.text === '') return;
    if (NETWORK_DEVICE.test(file.text)) return outward('opens a network connection');
    const path = resolvePath(cwd, file);
    if (path === undefined) return addUnresolved(file, { operation: 'write', recursive: false, mode });
    if (isStream(path)) return;
    if (mode !== 'metadata') report.contents.delete(path);
    add({ kind: 'write', path, mode, source, ...origin });
  }

  function remove(file: Value, recursive: boolean, movedTo?: string): void {
    if (file.known && file.text === '') return;
    const path = resolvePath(cwd, file);
    if (path === undefined) return addUnresolved(file, { operation: 'delete', recursive });
    report.folders.delete(path);
    // With a slash at its end, a link stands for the folder that it points to.
    const parent = join(path, '..');
    const target = file.text.endsWith('/') ? followLinks(path) : undefined;
    const isLink = target !== undefined && target !== join(followLinks(parent) ?? parent, path.slice(parent.length));
    add({ kind: 'delete', path: isLink ? target : path, recursive, movedTo, ...origin });
  }

  function makeFolder(folder: Value): void {
    const path = resolvePath(cwd, folder);
    if (path === undefined) return unknown('makes a folder that cannot be named beforehand');
    if (!remote) report.folders.add(path);
    add({ kind: 'make-folder', path, ...origin });
  }

  return { read, list, write, remove, makeFolder, outward, unknown };
}

/** A word that is not known could name anything, so its pattern is put where no project holds it. */
function listPatterns({ text, selection }: Value): string[] {
  if (!selection) return [`/${text.replace(/^\/+/, '')}`];
  return selection.roots.flatMap((root) => (selection.names ?? ['*']).map((name) => join(root, name)));
}
