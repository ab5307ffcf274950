import { readText } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';

const EXCERPT_LENGTH = 160;
const SEARCHED_LENGTH = 20_000;
const TICKET =
  /\b(?!(?:UTF|UCS|SHA|MD|AES|RSA|ISO|RFC|ECMA|ES|IEEE|HTTP|TLS|CRC|GPT|COVID|BSD|GPL|PEP|FR|AC|INV|UTC|GMT)-)[A-Z][A-Z\d]{1,9}-\d{1,7}(?![\w-])|(?<![\w&]|(?:colou?r|background|fill):? )#[1-9]\d{0,4}\b/;
const TICKET_LINK = /https:\/\/\S{1,200}?\/issues\/(\d{1,7})\b/;

/** What the person last asked of a session. */
export type UserRequest = { readonly excerpt: string; readonly ticket?: string; readonly at: number };

export function describeRequest(prompt: string): UserRequest {
  const text = prompt.slice(0, SEARCHED_LENGTH);
  const linked = TICKET_LINK.exec(text)?.[1];
  const excerpt = maskedExcerpt(text.replace(/\s+/g, ' ').trim(), EXCERPT_LENGTH);
  return { excerpt, ticket: linked ? `#${linked}` : TICKET.exec(text)?.[0], at: Date.now() };
}

export function saveRequest(sessionKey: string, request: UserRequest): void {
  writeRecord(sessionStatePath(sessionKey, 'request.json'), request);
}

export function readRequest(sessionKey: string): UserRequest | undefined {
  return parseVersioned(readText(sessionStatePath(sessionKey, 'request.json')) ?? 'null') as UserRequest | undefined;
}
