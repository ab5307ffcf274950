import type { EventDetail, EventOrigin, HostId } from './event.ts';

/** A JSON object from a host. Narrowed by hand: every hook runs this, and few fields matter. */
export type Fields = Readonly<Record<string, unknown>>;

export function asFields(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Nothing for an empty string too, which hosts send for "none". */
export function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function requireText(input: Fields, name: string): string {
  const value = input[name];
  if (typeof value === 'string') return value;
  throw new Error(value === undefined ? `"${name}" is missing` : `"${name}" is not text`);
}

export function requirePath(input: Fields, name: string): string {
  const path = requireText(input, name);
  if (path === '') throw new Error(`"${name}" is empty`);
  return path;
}

/** The fields that all three hosts name alike; nothing when the payload names no session. */
export function readOrigin(host: HostId, payload: Fields): EventOrigin | undefined {
  const sessionId = asText(payload.session_id);
  if (!sessionId) return undefined;
  const agentId = asText(payload.agent_id);
  return {
    host,
    sessionId,
    cwd: asText(payload.cwd) ?? process.cwd(),
    transcriptPath: asText(payload.transcript_path),
    turnId: asText(payload.turn_id ?? payload.prompt_id),
    subagent: agentId ? { id: agentId, type: asText(payload.agent_type) ?? 'agent' } : undefined,
  };
}

export function readSessionStart({ source }: Fields): EventDetail {
  const known = source === 'resume' || source === 'clear' || source === 'compact';
  return { kind: 'session-start', source: known ? source : 'startup' };
}
