/** Offsets into the command as the agent sent it. For text nested in a string, those of the enclosing command. */
export type SourceRange = { readonly start: number; readonly end: number };

/** The files that `find`, `fd` or a tool's own pattern picks. They are not listed, since that could take minutes. */
export type Selection = {
  /** Absolute start folders. */
  readonly roots: readonly string[];
  /** In `find`'s terms, the expression without the actions, word by word: `-name`, `*.log`, `-mtime`, `+7`. */
  readonly filters: readonly string[];
  /** Every picked file's name matches one of these globs. Absent when the expression does not promise that. */
  readonly names?: readonly string[];
};

/**
 * One program that would run, with wrappers such as `sudo`, `env`, `npx` and `bash -c` seen through. A command that may
 * run in several folders or with several values (a loop, a `cd` that may fail) is listed once for each.
 */
export type Invocation = {
  /** Without its folder: `git`. */
  readonly program: string;
  /** As written, such as `./bin/git`. */
  readonly path: string;
  /**
   * Unquoted and expanded. What cannot be known in a word keeps its source text, and `dynamic` is set.
   * For git they start at the subcommand.
   */
  readonly args: readonly string[];
  readonly dynamic: boolean;
  /** The positions in `args` of the words that cannot be known. */
  readonly dynamicArgs?: readonly number[];
  /** git's options before the subcommand, such as `-c` and `--git-dir`. `-C` is also applied to `cwd`. */
  readonly globalArgs?: readonly string[];
  /** Where it runs, after any `cd`; nothing when that cannot be known. */
  readonly cwd?: string;
  /** Its standard input, where a heredoc, a here-string or a plain `echo` gives it. */
  readonly stdin?: string;
  /** The file on its standard input: `< file` or `cat file |`. */
  readonly stdinFile?: string;
  /** Variables that the command line sets for it: `A=1 program`, `env A=1`, `export A=1`. */
  readonly env?: Readonly<Record<string, string>>;
  /** The wrappers around it, outermost first: `sudo`, `xargs`. */
  readonly via?: readonly string[];
  /** It runs on another host or in a container, so it has no `cwd` and no effects on local files. */
  readonly remote?: boolean;
  readonly range: SourceRange;
};

/** `replace` loses the old content, `edit` derives the new content from it, and `metadata` leaves it alone. */
export type WriteMode = 'replace' | 'append' | 'edit' | 'metadata';

/** A write or delete whose files cannot be named. */
export type UnresolvedTarget = {
  readonly operation: 'write' | 'delete';
  /** The word, with what cannot be known as written: `build/$name`. */
  readonly text: string;
  readonly recursive: boolean;
  readonly mode?: WriteMode;
  /** The absolute folder that the known start of the word names. */
  readonly within?: string;
  /** For `find -delete`, `find -exec rm` and `find | xargs rm`. */
  readonly selection?: Selection;
};

/** Paths are absolute, with globs expanded. */
export type Effect = {
  readonly range: SourceRange;
  /** The position in `invocations` of the program that has it. A redirect has none. */
  readonly invocation?: number;
} & (
  | {
      readonly kind: 'read';
      readonly path: string;
      /** The path is a pattern: under a `find`'s start folder, or else under `/`, as in `/$DIR/.env`. */
      readonly unresolved?: boolean;
    }
  | {
      readonly kind: 'write';
      readonly path: string;
      readonly mode?: WriteMode;
      /** What is copied, moved or linked there. For a redirect with no command, which writes nothing, `/dev/null`. */
      readonly source?: string;
    }
  | { readonly kind: 'delete'; readonly path: string; readonly recursive: boolean; readonly movedTo?: string }
  /** Changes no file's content. */
  | { readonly kind: 'make-folder'; readonly path: string }
  /** Reaches past this machine's files: a push, a publish, a request. */
  | { readonly kind: 'outward'; readonly action: string }
  /** May do anything. */
  | {
      readonly kind: 'unknown';
      readonly cause: string;
      readonly target?: UnresolvedTarget;
      /** A function starts itself again in a new process, with no argument that could end that. */
      readonly forksItself?: boolean;
    }
);

/** What a shell command would do. It is worked out once per event, for every gate. */
export type ShellAnalysis = {
  readonly invocations: readonly Invocation[];
  readonly effects: readonly Effect[];
  /** Paths of which only names or sizes are looked at, as by `ls`, `stat` and `find`. */
  readonly listed?: readonly string[];
  /** The line is only simple commands of literal words, joined by `&&`: no wrapper, pipe, substitution, redirect or assignment. */
  readonly plain: boolean;
  /** Why some or all of it was not understood: a syntax error, or a limit that it passes. */
  readonly unparsed?: { readonly cause: string; readonly overLimit: boolean };
};

export function isReadOnly({ effects, unparsed }: ShellAnalysis): boolean {
  return unparsed === undefined && effects.every(({ kind }) => kind === 'read');
}

/** The folders below which its files lie, as far as that is known. */
export function listStartFolders({ selection, within }: UnresolvedTarget): readonly string[] {
  return selection?.roots ?? (within === undefined ? [] : [within]);
}
