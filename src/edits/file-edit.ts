/** One `@@` section of a Codex patch. */
export type PatchHunk = {
  /** Text of the `@@` line: a line to find first. The hunk matches below it. */
  readonly anchor?: string;
  /** Each line starts with ` `, `+` or `-`. */
  readonly lines: readonly string[];
  readonly atEndOfFile: boolean;
};

/** The ways in which the hosts' edit tools write something other than what they were given. */
export type EditHabits = {
  /** A file with any CRLF gets it throughout, and a replacement neither adds nor removes the final newline. */
  readonly keepsFileStyle?: boolean;
  /** Replacing text with nothing also removes the line break after it. */
  readonly deletesLineBreak?: boolean;
};

/** A change that a tool is about to make to one file. Paths are absolute. */
export type FileEdit = { readonly path: string; readonly habits?: EditHabits } & (
  | { readonly kind: 'write'; readonly content: string }
  | { readonly kind: 'replace'; readonly oldText: string; readonly newText: string; readonly all: boolean }
  | { readonly kind: 'patch'; readonly hunks: readonly PatchHunk[]; readonly moveTo?: string }
  | { readonly kind: 'delete' }
  | { readonly kind: 'notebook'; readonly cellId?: string; readonly source: string; readonly mode: string }
);

export function listEditedPaths(edits: readonly FileEdit[]): string[] {
  return edits.flatMap((edit) => (edit.kind === 'patch' && edit.moveTo ? [edit.path, edit.moveTo] : [edit.path]));
}

/** The text of a hunk's lines before (`-`) or after (`+`) the change. */
export function listHunkSide(hunk: PatchHunk, side: '-' | '+'): string[] {
  return hunk.lines.filter((line) => line[0] === ' ' || line[0] === side).map((line) => line.slice(1));
}
