import { listEditedPaths, type FileEdit } from '../edits/file-edit.ts';
import { errorMessage } from '../text/format.ts';
import type { Question, ToolAction, ToolCall } from './event.ts';
import { asFields, asList, asText, requireText, type Fields } from './payload.ts';

/** Reads one tool's input. Returns nothing for a call that paqad has no view of, and throws on one it cannot read. */
export type ReadAction = (tool: string, input: Fields, cwd: string) => ToolAction | undefined;

export function readToolCall(payload: Fields, cwd: string, readAction: ReadAction): ToolCall {
  const tool = asText(payload.tool_name) ?? 'tool';
  const id = asText(payload.tool_use_id);
  try {
    const action = readAction(tool, asFields(payload.tool_input), cwd);
    // Node throws on such a path, which later would count as paqad's own fault and let the call through.
    if (listPaths(action).some((path) => path.includes('\0'))) throw new Error('a path holds a NUL character');
    return { ...(action ?? { kind: 'other', input: payload.tool_input }), tool, id };
  } catch (error) {
    return { kind: 'unreadable', cause: errorMessage(error), tool, id };
  }
}

export function readShell(input: Fields, cwd: string): ToolAction {
  return { kind: 'shell', command: requireText(input, 'command'), cwd, description: asText(input.description) };
}

export function readWrite(input: Fields, path: string): FileEdit {
  return { kind: 'write', path, content: requireText(input, 'content') };
}

export function readReplacement(input: Fields, path: string, all: boolean): FileEdit {
  const oldText = requireText(input, 'old_string');
  return { kind: 'replace', path, oldText, newText: requireText(input, 'new_string'), all };
}

/** Questions that cannot be shown in full are left to the host. */
export function readQuestions(input: Fields): ToolAction | undefined {
  const questions = asList(input.questions).map((question) => readQuestion(asFields(question)));
  const complete = questions.every(({ text, options }) => text && options.every(({ label }) => label));
  return complete && questions.length > 0 ? { kind: 'question', questions } : undefined;
}

function listPaths(action: ToolAction | undefined): string[] {
  if (action?.kind === 'edit') return listEditedPaths(action.edits);
  if (action?.kind === 'shell') return [action.cwd];
  return action?.kind === 'read' ? [action.path] : [];
}

function readQuestion(question: Fields): Question {
  // Gemini CLI draws the choices of a `yesno` question by itself, and none for a `text` one.
  const options = question.type === 'yesno' ? ['Yes', 'No'] : question.type === 'text' ? [] : asList(question.options);
  return {
    text: asText(question.question ?? question.title) ?? '',
    header: asText(question.header),
    options: options.map((option) => ({
      label: asText(option) ?? asText(asFields(option).label) ?? '',
      description: asText(asFields(option).description),
    })),
    multiSelect: question.multiSelect === true,
  };
}
