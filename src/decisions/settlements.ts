import { join } from 'node:path';
import { listFolder } from '../state/files.ts';
import { checkoutStatePath, fileSafe } from '../state/paths.ts';
import { readRecord } from '../state/records.ts';

export type Answer = { readonly key: string; readonly label: string; readonly why: string; readonly ownWords: boolean };

/** A person's word on one packet. It is kept in per-user state, so only this, and no file in the project, is an answer. */
export type Settlement = {
  readonly id: string;
  readonly title: string;
  /** The pending file that was settled. */
  readonly stamp: string;
  readonly pendingText: string;
  readonly by: string;
  readonly via: string;
  readonly at: string;
} & (
  | { readonly answer: Answer; readonly resolvedText: string }
  /** It was discarded. */
  | { readonly answer?: undefined; readonly resolvedText?: undefined }
);

/** Newest first. An id has several only if it was used again. */
export function readSettlements(root: string, id: string): Settlement[] {
  const folder = settlementFolder(root, id);
  return listFolder(folder)
    .flatMap((name) => (name.endsWith('.json') ? (readRecord<Settlement>(join(folder, name)) ?? []) : []))
    .sort((first, second) => second.at.localeCompare(first.at));
}

export function settlementFolder(root: string, id: string): string {
  return checkoutStatePath(root, 'decisions', fileSafe(id));
}
