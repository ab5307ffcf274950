export type Weakening = {
  /** `inconclusive` is a change to what a check does that may or may not weaken it. */
  readonly status: 'fail' | 'inconclusive' | 'warn';
  readonly path: string;
  readonly what: string;
};

/** A changed file. A text is absent where the file is. */
export type FileTexts = {
  readonly path: string;
  readonly oldPath: string;
  readonly before?: string;
  readonly after?: string;
};
