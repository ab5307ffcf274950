import type { CallContext } from '../hook/context.ts';
import type { Outcome } from './outcome.ts';

/** What cannot be read cannot be checked, so it never passes. */
export function readableGate({ event: { call }, project }: CallContext): Outcome[] {
  if (call.kind !== 'unreadable' || project.enforcement === 'off') return [];
  const reason = `This ${call.tool} call cannot be read: ${call.cause}. Correct that and send it again.`;
  return [{ kind: 'refuse', gate: 'input', reason }];
}
