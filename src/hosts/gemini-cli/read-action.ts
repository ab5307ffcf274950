import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { FileEdit } from '../../edits/file-edit.ts';
import type { ToolAction } from '../event.ts';
import { asText, requirePath, type Fields } from '../payload.ts';
import { readQuestions, readReplacement, readShell, readWrite } from '../tool-call.ts';

export function readAction(tool: string, input: Fields, cwd: string): ToolAction | undefined {
  switch (tool) {
    case 'run_shell_command':
      return readShell(input, resolve(cwd, asText(input.dir_path) ?? '.'));
    case 'write_file':
      return toAction(readWrite(input, resolveToolPath(cwd, requirePath(input, 'file_path'))));
    case 'replace':
      return toAction(readReplace(input, cwd));
    case 'read_file':
      if (typeof input.file_path !== 'string') return undefined;
      return { kind: 'read', path: resolveToolPath(cwd, input.file_path) };
    case 'ask_user':
      return readQuestions(input);
    case 'invoke_agent':
      return { kind: 'subagent', type: asText(input.agent_name) ?? 'agent' };
    default:
      return undefined;
  }
}

function toAction(edit: FileEdit): ToolAction {
  return { kind: 'edit', edits: [{ ...edit, habits: { keepsFileStyle: true } }] };
}

function readReplace(input: Fields, cwd: string): FileEdit {
  const name = requirePath(input, 'file_path');
  const path = resolveToolPath(cwd, name);
  // Gemini CLI would search the project for a path with this ending, and edit a file that no gate has seen.
  if (input.old_string && !isAbsolute(name) && !existsSync(path)) {
    throw new Error(`there is no file ${path}; give the file's absolute path`);
  }
  // Releases before `allow_multiple` took a count.
  return readReplacement(input, path, input.allow_multiple === true || Number(input.expected_replacements) > 1);
}

/** Gemini CLI drops the `@` of a file mention unless that name exists, and decodes percent escapes. */
function resolveToolPath(cwd: string, name: string): string {
  const isMention = name.startsWith('@') && !existsSync(resolve(cwd, /^@[^/\\]+/.exec(name)?.[0] ?? name));
  const path = resolve(cwd, isMention ? name.replace(/^@[/\\]*/, '') : name);
  try {
    return resolve(decodeURIComponent(path));
  } catch {
    // A `%` that starts no escape is part of the name.
    return path;
  }
}
