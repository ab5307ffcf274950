import { forgetLoad } from '../entry/loaded.ts';
import type { HookContext } from '../hook/context.ts';
import type { TranscriptItem } from '../hosts/transcript.ts';
import { readText, statIfExists } from '../state/files.ts';
import { readLines } from '../state/json-lines.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { shortHash } from '../text/short-hash.ts';
import { readMarkers, type OpenStage } from './markers.ts';
import { recordMarker } from './record-events.ts';

const TAIL_BYTES = 4 * 2 ** 20;
const REMEMBERED_REPLIES = 30;
const LAG_LIMIT_MS = 3000;
/** A transcript that does not exist by then is not being kept. */
const CREATION_LIMIT_MS = 200;
const POLL_MS = 20;

/** How far one agent's transcript has been read. Gemini CLI writes a reply again each time that it changes. */
type Cursor = {
  readonly offset: number;
  readonly seen: readonly string[];
  readonly open?: OpenStage;
  /** The latest plan, until it is approved. */
  readonly plan?: string;
  /** The hash of a closing reply that was read before the transcript had it. */
  readonly ahead?: string;
};

/** What a transcript held before paqad met the session belongs to earlier changes. */
export function skipHistory(context: HookContext): void {
  if (readCursor(context)) return;
  writeRecord(cursorPath(context), { offset: measureTranscript(context) ?? 0, seen: [] });
}

/** Records the markers written since the last call. `closing` stands in where the transcript is missing or late. */
export function followTranscript(context: HookContext, closing?: string): void {
  const { adapter, event, session } = context;
  const size = measureTranscript(context);
  const cursor = readCursor(context) ?? { offset: 0, seen: [] };
  const mayBeLate = adapter.transcript.lags && (cursor.open !== undefined || closing?.includes('paqad:stage'));
  if (size === undefined ? !closing : size === cursor.offset && !(closing && mayBeLate)) return;

  let { seen, open, plan, ahead } = cursor;
  let latest = '';
  const visit = (item: TranscriptItem | undefined): void => {
    if (item?.kind === 'compaction') forgetLoad(session.key);
    if (item?.kind !== 'reply') return;
    latest = item.text.trim() || latest;
    if (ahead !== undefined && ahead === shortHash(latest)) {
      ahead = undefined;
      return;
    }
    const proposed = adapter.transcript.plans?.find(item.text);
    if (proposed) plan = maskSecrets(proposed);
    if (!open && !item.text.includes('paqad:stage')) return;
    const name = shortHash(`${item.id ?? item.at ?? event.turnId}\n${item.text}`);
    if (seen.includes(name)) return;
    seen = [...seen, name].slice(-REMEMBERED_REPLIES);
    const read = readMarkers(item.text, open);
    for (const marker of read.markers) recordMarker(context, marker, item.at);
    open = read.open && { ...read.open, text: maskSecrets(read.open.text) };
  };
  let { offset } = cursor;
  if (size === undefined) visit({ kind: 'reply', text: closing ?? '' });
  else {
    const start = Math.max(offset > size ? 0 : offset, size - TAIL_BYTES);
    offset = readLines(adapter.transcript.locate(event) ?? '', start, (row) => visit(adapter.transcript.readRow(row)));
    if (closing && adapter.transcript.lags && !(latest && closing.trim().endsWith(latest))) {
      visit({ kind: 'reply', text: closing, id: `closing-${offset}` });
      ahead = shortHash(closing.trim());
    }
  }
  writeRecord(cursorPath(context), { offset, seen, open, plan, ahead });
}

/** The plan that this prompt approves, on a host where that is how it is done. */
export function takeApprovedPlan(context: HookContext, prompt: string): string | undefined {
  const cursor = context.adapter.transcript.plans?.isApproval(prompt) ? readCursor(context) : undefined;
  if (cursor?.plan) writeRecord(cursorPath(context), { ...cursor, plan: undefined });
  return cursor?.plan;
}

/** Waits until the reply that made this call is in the transcript, on a host that writes it late. */
export async function awaitTranscript(context: HookContext, callId: string | undefined): Promise<void> {
  const { transcript } = context.adapter;
  const path = transcript.locate(context.event);
  if (!transcript.lags || !path || !callId) return;
  let offset = Math.max(0, (measureTranscript(context) ?? 0) - TAIL_BYTES);
  let isWritten = false;
  for (const start = Date.now(); ;) {
    const exists = measureTranscript(context) !== undefined;
    if (exists) offset = readLines(path, offset, (row) => (isWritten ||= row.includes(callId)));
    if (isWritten || Date.now() - start > (exists ? LAG_LIMIT_MS : CREATION_LIMIT_MS)) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

function measureTranscript({ adapter, event }: HookContext): number | undefined {
  const path = adapter.transcript.locate(event);
  const stats = path ? statIfExists(path) : undefined;
  return stats?.isFile() ? stats.size : undefined;
}

function readCursor(context: HookContext): Cursor | undefined {
  return parseVersioned(readText(cursorPath(context)) ?? 'null') as Cursor | undefined;
}

function cursorPath({ session, event }: HookContext): string {
  return sessionStatePath(session.key, 'transcripts', `${event.subagent ? fileSafe(event.subagent.id) : 'agent'}.json`);
}
