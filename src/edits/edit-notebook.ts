import type { FileEdit } from './file-edit.ts';

export type NotebookEdit = Extract<FileEdit, { kind: 'notebook' }>;
type Cell = { readonly id?: string; readonly cell_type?: string; readonly source?: string | readonly string[] };

/** The notebook's JSON after the edit, and the cell's text on both sides; nothing when the cell is not found. */
export function editNotebook(
  text: string,
  edit: NotebookEdit,
): { after: string; oldText: string; newText: string } | undefined {
  const notebook = parseNotebook(text);
  const index = notebook && findCell(notebook.cells, edit.cellId);
  if (!notebook || index === undefined) return undefined;
  const { cells } = notebook;
  const cell = edit.mode === 'insert' ? undefined : cells[index];
  const source = edit.source.split(/(?<=\n)/);
  if (edit.mode === 'insert') cells.splice(index + 1, 0, { cell_type: 'code', source });
  else if (!cell) return undefined;
  else if (edit.mode === 'delete') cells.splice(index, 1);
  else cells[index] = { ...cell, source };
  return {
    after: JSON.stringify(notebook, undefined, 1),
    oldText: [cell?.source ?? ''].flat().join(''),
    newText: edit.mode === 'delete' ? '' : edit.source,
  };
}

function parseNotebook(text: string): { cells: Cell[] } | undefined {
  try {
    const notebook = JSON.parse(text.replace(/^\uFEFF/, '')) as { cells: Cell[] };
    return notebook.cells.every((cell) => cell instanceof Object) ? notebook : undefined;
  } catch {
    return undefined;
  }
}

/** With no id, an insertion goes before the first cell. Cells that have no id of their own are `cell-N`. */
function findCell(cells: readonly Cell[], id: string | undefined): number | undefined {
  if (id === undefined) return -1;
  const byId = cells.findIndex((cell) => cell.id === id);
  const index = byId < 0 ? Number(/^cell-(\d+)$/.exec(id)?.[1]) : byId;
  return index < cells.length ? index : undefined;
}
