export type DiffHunk = {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each line starts with ` `, `+` or `-`. */
  readonly lines: readonly string[];
};

/** One file's change, as cards show it. */
export type FileDiff = {
  /** Relative to the checkout when inside it, else absolute. */
  readonly path: string;
  readonly status: 'added' | 'changed' | 'deleted';
  readonly movedTo?: string;
  readonly added: number;
  readonly removed: number;
  readonly hunks: readonly DiffHunk[];
  /** What the hunks cannot show: a binary file, lines left out, text that was not found. */
  readonly note?: string;
};

export function joinNotes(...notes: readonly (string | false | undefined)[]): string | undefined {
  return notes.filter(Boolean).join(' ') || undefined;
}
