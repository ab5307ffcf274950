import { rmSync } from 'node:fs';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { readText } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { FORMAT_VERSION, parseVersioned, writeRecord } from '../state/records.ts';

/** A waiting card as other processes see it. Its summary is masked. */
export type PublishedCard = {
  /** The id of the wait or decision behind the card, where there is one. */
  readonly id: string;
  readonly session: string | null;
  readonly project: string;
  readonly kind: string;
  readonly summary: string;
  readonly since: number;
};

type Published = { readonly v: number; readonly pid: number; readonly socket: string; readonly cards: PublishedCard[] };

/** What waits on the dashboard. Nothing when none is open. */
export function readPublishedCards(): readonly PublishedCard[] | undefined {
  const record = readPublished();
  const isOpen = record?.v === FORMAT_VERSION && isProcessAlive(record.pid) && mayBeListening(record.socket);
  return isOpen ? record.cards : undefined;
}

export function publishCards(cards: readonly PublishedCard[]): void {
  writeRecord(publishedPath(), { pid: process.pid, socket: socketPath(), cards });
}

export function withdrawCards(): void {
  if (readPublished()?.pid === process.pid) rmSync(publishedPath(), { force: true });
}

function readPublished(): Published | undefined {
  return parseVersioned(readText(publishedPath()) ?? '{}') as Published | undefined;
}

function publishedPath(): string {
  return statePath('waiting.json');
}
