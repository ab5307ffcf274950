/** Offsets into the command as the agent sent it. For text nested in a string, those of the enclosing command. */
export type SourceRange = { readonly start: number; readonly end: number };

/** One program that would run, with wrappers such as `sudo`, `env`, `npx` and `bash -c` seen through. */
export type Invocation = {
  /** Without its folder: `git`. */
  readonly program: string;
  /** As written, such as `./bin/git`. */
  readonly path: string;
  /** Unquoted. A word whose value cannot be known keeps its source text, and `dynamic` is set. */
  readonly args: readonly string[];
  readonly dynamic: boolean;
  /** Where it runs, after any `cd`; nothing when that cannot be known. */
  readonly cwd?: string;
  /** Its standard input, where a heredoc, a here-string or a plain `echo` gives it. */
  readonly stdin?: string;
  readonly range: SourceRange;
};

/** Paths are absolute, with globs expanded. */
export type Effect = { readonly range: SourceRange } & (
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'write'; readonly path: string }
  | { readonly kind: 'delete'; readonly path: string; readonly recursive: boolean }
  /** Reaches past this machine's files: a push, a publish, a request. */
  | { readonly kind: 'outward'; readonly action: string }
  /** May do anything. */
  | { readonly kind: 'unknown'; readonly cause: string }
);

/** What a shell command would do. It is worked out once per event, for every gate. */
export type ShellAnalysis = {
  readonly invocations: readonly Invocation[];
  readonly effects: readonly Effect[];
  /** The line is only simple commands of literal words, joined by `&&`: no wrapper, pipe, substitution, redirect or assignment. */
  readonly plain: boolean;
  /** Why some or all of it was not understood: a syntax error, or a limit that it passes. */
  readonly unparsed?: { readonly cause: string; readonly overLimit: boolean };
};

export function isReadOnly({ effects, unparsed }: ShellAnalysis): boolean {
  return unparsed === undefined && effects.every(({ kind }) => kind === 'read');
}
