import { errorMessage } from '../text/format.ts';
import type { HostAdapter } from './adapter.ts';
import type { HookEvent } from './event.ts';

const MAX_PAYLOAD_MB = 64;
const ENVELOPE_BYTES = 16_384;

export type ReceivedEvent = { readonly event: HookEvent; readonly payload: unknown };

/** Nothing for an event that paqad does not know. */
export function receiveEvent(adapter: HostAdapter, input: Buffer): ReceivedEvent | undefined {
  if (input.length > MAX_PAYLOAD_MB * 1024 * 1024) {
    return salvageEvent(adapter, input, `the call is larger than the limit of ${MAX_PAYLOAD_MB} MB`);
  }
  let payload: unknown;
  try {
    payload = JSON.parse(input.toString().replace(/^\uFEFF/, ''));
  } catch (error) {
    return salvageEvent(adapter, input, `its payload is not valid JSON (${errorMessage(error)})`);
  }
  const event = adapter.readEvent(payload);
  return event && { event, payload };
}

/** Every host names the event and the tool before the tool's input, which is enough to refuse an edit unread. */
function salvageEvent(adapter: HostAdapter, input: Buffer, cause: string): ReceivedEvent | undefined {
  const envelope = input.toString('utf8', 0, ENVELOPE_BYTES).split('"tool_input"')[0] ?? '';
  const fields = [...envelope.matchAll(/"\w+":\s*"(?:[^"\\\p{Cc}]|\\["\\/])*"/gu)].map(([field]) => field);
  const payload: unknown = JSON.parse(`{${fields.join(',')}}`);
  const event = adapter.readEvent(payload);
  if (event?.kind !== 'before-tool' || event.call.kind !== 'unreadable') return undefined;
  return { event: { ...event, call: { ...event.call, cause } }, payload };
}
