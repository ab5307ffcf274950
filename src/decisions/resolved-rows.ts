import { lstatSync } from 'node:fs';
import { approvalsPath } from '../protection/places.ts';
import { readText, replaceFile, statIfExists } from '../state/files.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { FORMAT_VERSION, parseVersioned } from '../state/records.ts';
import { listPacketIds, shelfPath } from './folders.ts';

export type DecisionRow = {
  readonly id: string;
  readonly category: string;
  readonly title: string;
  readonly status: 'pending' | 'resolved';
  /** Why the packet cannot be read. */
  readonly corrupt?: string;
  /** For a resolved one: whether this user answered it through paqad. */
  readonly confirmed?: boolean;
};

type Cache = { readonly v: number; readonly stamp: string; readonly rows: DecisionRow[] };

/** Reading a thousand packets takes longer than starting Node, so the rows are kept until any file changes. */
export async function listResolvedRows(root: string): Promise<DecisionRow[]> {
  const path = checkoutStatePath(root, 'resolved-decisions.json');
  const stamp = stampResolved(root);
  const cache = parseVersioned(readText(path) ?? '') as Cache | undefined;
  if (cache?.v === FORMAT_VERSION && cache.stamp === stamp) return cache.rows;

  const { listResolvedDecisions } = await import('./list.ts');
  const rows = listResolvedDecisions(root).map(({ id, packet, fault, confirmed }): DecisionRow => {
    const title = packet?.title ?? `Corrupt packet: ${fault}`;
    return { id, category: packet?.category ?? 'unknown', title, status: 'resolved', corrupt: fault, confirmed };
  });
  try {
    if (rows.length > 0) replaceFile(path, JSON.stringify({ v: FORMAT_VERSION, stamp, rows }));
  } catch {
    // In Codex's sandbox per-user state is read-only, which only makes the list slower.
  }
  return rows;
}

function stampResolved(root: string): string {
  const folder = shelfPath(root, 'resolved');
  const files = listPacketIds(root, 'resolved').map((id) => {
    const stats = lstatSync(`${folder}/${id}.json`, { throwIfNoEntry: false });
    return `${id}/${stats?.size}/${stats?.ctimeMs}`;
  });
  return `${statIfExists(approvalsPath(root))?.size}/${files.join('/')}`;
}
