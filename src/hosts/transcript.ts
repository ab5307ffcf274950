import type { HookEvent } from './event.ts';
import { asFields, asList, asText, type Fields } from './payload.ts';

/** `at` is in ISO 8601. */
export type TranscriptItem =
  /** The assistant's own words: never a prompt, a thought, or a tool's input or output. */
  | { readonly kind: 'reply'; readonly text: string; readonly id?: string; readonly at?: string }
  /** Only on a host that tells hooks nothing of it. */
  | { readonly kind: 'compaction' };

export type TranscriptFormat = {
  /** The file with the replies of whoever caused the event. */
  locate(event: HookEvent): string | undefined;
  /** Nothing for a row of no interest, or one that is torn. */
  readRow(row: string): TranscriptItem | undefined;
  /** A reply is written only after the hooks of its calls have started, together with their ids. */
  readonly lags: boolean;
  /** Where a plan is part of a reply, and its approval the next prompt. */
  readonly plans?: { find(reply: string): string | undefined; isApproval(prompt: string): boolean };
};

export function parseRow(row: string): Fields {
  try {
    return asFields(JSON.parse(row));
  } catch {
    return {};
  }
}

/** Content is one string, or a list of parts of which those that pass are text. */
export function readReply(
  content: unknown,
  isText: (part: Fields) => boolean,
  id: unknown,
  at: unknown,
): TranscriptItem | undefined {
  const parts = asList(content).map(asFields).filter(isText);
  const text = asText(content) ?? parts.flatMap((part) => asText(part.text) ?? []).join('\n');
  return text ? { kind: 'reply', text, id: asText(id), at: asText(at) } : undefined;
}
