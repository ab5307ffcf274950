/** One `@@` section of a Codex patch. */
export type PatchHunk = {
  /** Text of the `@@` line: a line to find first. The hunk matches below it. */
  readonly anchor?: string;
  /** Each line starts with ` `, `+` or `-`. */
  readonly lines: readonly string[];
  readonly atEndOfFile: boolean;
};

/** A change that a tool is about to make to one file. Paths are absolute. */
export type FileEdit = { readonly path: string } & (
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
