import type { HostId } from '../hosts/event.ts';
import { isBeforeBoot } from '../sessions/before-boot.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { listFolder, removeFile, statIfExists } from '../state/files.ts';
import { appendRow, readRows } from '../state/json-lines.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { joinPath } from '../state/join-path.ts';

export const OVERLAP_GATE = 'overlap';

const DAY_MS = 86_400_000;

/** Paths start at the checkout's root. */
type EditorRow =
  | { readonly wrote: readonly string[]; readonly at: number; readonly host: HostId; readonly pane?: string }
  | { readonly committed: readonly string[] }
  | { readonly ended: boolean };

/** Another live agent in a checkout, and when it last wrote each path. */
export type Editor = {
  readonly name: string;
  readonly host: HostId;
  readonly pane?: string;
  readonly paths: ReadonlyMap<string, number>;
};

/** Starts with the process id. An agent with a process of its own keeps its name across `/clear`. */
export function nameEditor({ pid, key, host, sharedProcess }: SessionRef): string {
  return `${pid ?? 0}-${pid === undefined || sharedProcess ? key : host}`;
}

export function recordWrites(root: string, session: SessionRef, wrote: readonly string[]): void {
  const row: EditorRow = { wrote, at: Date.now(), host: session.host, pane: session.tmux?.pane };
  appendRow(editorPath(root, nameEditor(session)), row);
}

/** Does nothing for an agent that has written nothing there. */
export function amendEditor(root: string, name: string, row: Exclude<EditorRow, { wrote: unknown }>): void {
  if (statIfExists(editorPath(root, name))) appendRow(editorPath(root, name), row);
}

/** For an agent that is alone in its checkout this is one look at a folder. */
export function listOtherEditors(root: string, session: SessionRef): Editor[] {
  const others = listFolder(editorPath(root)).filter((name) => name !== nameEditor(session));
  return others.flatMap((name) => {
    if (!hasGone(root, name)) return readEditor(root, name) ?? [];
    removeFile(editorPath(root, name));
    return [];
  });
}

function hasGone(root: string, name: string): boolean {
  const age = Date.now() - (statIfExists(editorPath(root, name))?.mtimeMs ?? 0);
  const pid = Number.parseInt(name);
  return isBeforeBoot(Date.now() - age) || (pid > 0 ? !isProcessAlive(pid) : age > DAY_MS);
}

function readEditor(root: string, name: string): Editor | undefined {
  const paths = new Map<string, number>();
  let editor: Editor | undefined;
  let hasEnded = false;
  readRows<EditorRow>(editorPath(root, name), 0, (row) => {
    if ('committed' in row) return row.committed.forEach((path) => paths.delete(path));
    hasEnded = 'ended' in row && row.ended;
    if ('ended' in row) return;
    for (const path of row.wrote) paths.set(path, row.at);
    editor = { name, host: row.host, pane: row.pane, paths };
  });
  return hasEnded ? undefined : editor;
}

function editorPath(root: string, name = ''): string {
  return joinPath(checkoutStatePath(root, 'editors'), name);
}
