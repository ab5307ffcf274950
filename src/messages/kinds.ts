/** What a person can send, with the feed's word for each. */
export const MESSAGE_KINDS = {
  message: 'message',
  review: 'review comments',
  verdict: 'sent-back verdict',
  decision: "decision's answer",
  waiver: 'waiver',
} as const;

export type MessageKind = keyof typeof MESSAGE_KINDS;

/** What a person sent starts an idle agent. paqad's own warnings and notices have no label, and wait for a prompt. */
export function wakesAgent({ label }: { readonly label?: unknown }): boolean {
  return label !== undefined;
}
