import type { Reply } from '../hosts/adapter.ts';

/** Texts are joined, and the first action stands. */
export function mergeReplies(replies: readonly Reply[]): Reply {
  const join = (field: 'context' | 'notice'): string | undefined =>
    replies.flatMap((reply) => reply[field] || []).join('\n\n') || undefined;
  return { action: replies.find(({ action }) => action)?.action, context: join('context'), notice: join('notice') };
}
