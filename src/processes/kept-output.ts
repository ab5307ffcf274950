export type KeptOutput = {
  add(text: string): void;
  /** The start and the end, with a line between them that says how much is left out. */
  read(): string;
  isCut(): boolean;
};

/** Collects text in bounded memory. */
export function keepOutput(limit: number): KeptOutput {
  const headLimit = Math.ceil(limit / 2);
  const tailLimit = limit - headLimit;
  let head = '';
  let tail = '';
  let total = 0;
  const lastOf = (text: string): string => text.slice(Math.max(0, text.length - tailLimit));
  return {
    add(text) {
      const room = headLimit - head.length;
      total += text.length;
      head += text.slice(0, room);
      tail += text.slice(room);
      if (tail.length > 2 * tailLimit) tail = lastOf(tail);
    },
    read: () => (total > limit ? `${head}\n[${total - limit} characters left out]\n${lastOf(tail)}` : head + tail),
    isCut: () => total > limit,
  };
}
