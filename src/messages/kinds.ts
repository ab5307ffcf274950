/** `noun` is the feed's word for it. One that `wakes` starts an idle agent; the others wait for its next prompt. */
export const MESSAGE_KINDS = {
  message: { noun: 'message', wakes: true },
  review: { noun: 'review comments', wakes: true },
  verdict: { noun: 'sent-back verdict', wakes: true },
  decision: { noun: "decision's answer", wakes: true },
  waiver: { noun: 'waiver', wakes: true },
  undo: { noun: 'undo notice', wakes: false },
  notice: { noun: 'notice', wakes: false },
} as const;

export type MessageKind = keyof typeof MESSAGE_KINDS;

export function wakesAgent({ label }: { readonly label?: { readonly kind: MessageKind } }): boolean {
  return label !== undefined && MESSAGE_KINDS[label.kind].wakes;
}
