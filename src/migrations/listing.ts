import { maskFoundSecrets } from '../secrets/find.ts';
import type { Migration } from './migration.ts';

export type ListedLine = {
  readonly number: number;
  readonly text: string;
  readonly isRisky: boolean;
  /** Why the statements that end on this line are risky. */
  readonly notes: readonly string[];
};

/** A migration as every card shows it: whole, numbered, and with its secrets masked. */
export async function listLines({ text, risks }: Migration): Promise<ListedLine[]> {
  const lines = (await maskFoundSecrets(text)).replace(/\n$/, '').split('\n');
  const risky = new Set<number>();
  const notes = new Map<number, string[]>();
  for (const { line, endLine, why } of risks) {
    for (let number = line; number <= endLine; number++) risky.add(number);
    notes.set(endLine, [...(notes.get(endLine) ?? []), why]);
  }
  return lines.map((line, index) => {
    const number = index + 1;
    return { number, text: line, isRisky: risky.has(number), notes: notes.get(number) ?? [] };
  });
}
