import { resolve } from 'node:path';
import type { FileEdit } from '../../edits/file-edit.ts';
import type { ToolAction } from '../event.ts';
import { asFields, asText, requirePath, requireText, type Fields } from '../payload.ts';
import { readQuestions, readReplacement, readShell, readWrite } from '../tool-call.ts';

export function readAction(tool: string, input: Fields, cwd: string): ToolAction | undefined {
  const readPath = (name = 'file_path'): string => resolve(cwd, requirePath(input, name));
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
      return { ...readShell(input, cwd), ...(Boolean(input.dangerouslyDisableSandbox) && { unsandboxed: true }) };
    case 'Monitor':
      return input.command === undefined ? undefined : readShell(input, cwd);
    case 'Write':
      return { kind: 'edit', edits: [readWrite(input, readPath())] };
    case 'Edit':
      return { kind: 'edit', edits: [readEdit(input, readPath())] };
    case 'MultiEdit':
      return { kind: 'edit', edits: readEditList(input.edits, readPath()) };
    case 'NotebookEdit':
      return { kind: 'edit', edits: [readNotebookEdit(input, readPath('notebook_path'))] };
    case 'Read':
      return typeof input.file_path === 'string' ? { kind: 'read', path: resolve(cwd, input.file_path) } : undefined;
    case 'AskUserQuestion':
      return readQuestions(input);
    case 'ExitPlanMode':
      return { kind: 'plan', text: asText(input.plan) ?? '' };
    case 'Agent':
    case 'Task':
      return { kind: 'subagent', type: asText(input.subagent_type) ?? 'general-purpose' };
    default:
      return undefined;
  }
}

function readEdit(input: Fields, path: string): FileEdit {
  return { ...readReplacement(input, path, input.replace_all === true), habits: { deletesLineBreak: true } };
}

function readEditList(edits: unknown, path: string): FileEdit[] {
  if (!Array.isArray(edits) || edits.length === 0) throw new Error('"edits" is not a list of edits');
  return edits.map((edit) => readEdit(asFields(edit), path));
}

function readNotebookEdit(input: Fields, path: string): FileEdit {
  const mode = asText(input.edit_mode) ?? 'replace';
  const source = mode === 'delete' ? '' : requireText(input, 'new_source');
  return { kind: 'notebook', path, cellId: asText(input.cell_id), source, mode };
}
