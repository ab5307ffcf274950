/** The verdict's item for migrations that wait for a person. */
export const REVIEW_ITEM = 'migration review';

/** A statement that can lose data or break running code. Lines count from 1. */
export type Risk = { readonly line: number; readonly endLine: number; readonly why: string };

export type Migration = {
  /** From the checkout's root. */
  readonly path: string;
  readonly text: string;
  /** Of the path and the exact content. */
  readonly digest: string;
  readonly risks: readonly Risk[];
};

/** How the card of a held run names it. The digest makes any edit a new question, even one that masking hides. */
export function nameExactly({ path, digest }: Migration): string {
  return `${path} (${digest.slice(0, 12)})`;
}

export function describeRisks({ path, risks }: Pick<Migration, 'path' | 'risks'>): string[] {
  return risks.map(({ line, why }) => `${path}:${line}: ${why}`);
}
