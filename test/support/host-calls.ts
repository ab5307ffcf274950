import type { HostId } from '../../src/hosts/event.ts';
import { patchCall, type Action, type HostCall, type QuestionSpec } from './actions.ts';
import type { Project } from './project.ts';

type Neutral = Exclude<Action, { kind: 'tool' }>;

/** Words an action as a call to one host's own tool. */
export function toHostCall(host: HostId, action: Action, project: Project): HostCall {
  if (action.kind === 'tool') return { tool: action.tool, input: action.input };
  return { 'claude-code': toClaudeCall, 'codex-cli': toCodexCall, 'gemini-cli': toGeminiCall }[host](action, project);
}

function toClaudeCall(action: Neutral, project: Project): HostCall {
  switch (action.kind) {
    case 'write':
      return { tool: 'Write', input: { file_path: project.path(action.path), content: action.content } };
    case 'replace': {
      const change = { old_string: action.from, new_string: action.to, replace_all: false };
      return { tool: 'Edit', input: { file_path: project.path(action.path), ...change } };
    }
    case 'run':
      return { tool: 'Bash', input: { command: action.command } };
    case 'read':
      return { tool: 'Read', input: { file_path: project.path(action.path) } };
    case 'ask': {
      const questions = action.questions.map((each) => ({ ...toMenu(each), multiSelect: each.multiSelect ?? false }));
      return { tool: 'AskUserQuestion', input: { questions } };
    }
    case 'plan': {
      const planFilePath = project.world.home.path('.claude/plans/plan.md');
      return { tool: 'ExitPlanMode', input: { plan: action.text, planFilePath } };
    }
  }
}

function toCodexCall(action: Neutral, project: Project): HostCall {
  switch (action.kind) {
    case 'write':
      return patchCall([`*** Add File: ${action.path}`, ...markLines('+', action.content)]);
    case 'replace': {
      const before = widenToLines(action.from, project.has(action.path) ? project.read(action.path) : '');
      const after = before.replace(action.from, () => action.to);
      return patchCall([`*** Update File: ${action.path}`, '@@', ...markLines('-', before), ...markLines('+', after)]);
    }
    case 'run':
      // A login shell would let the system's profile reset PATH.
      return { tool: 'exec_command', input: { cmd: action.command, login: false } };
    case 'read':
      return toCodexCall({ kind: 'run', command: `cat '${action.path}'` }, project);
    case 'ask': {
      const questions = action.questions.map(({ text, options }) => ({ title: text, options }));
      return { tool: 'request_user_input_async', input: { questions } };
    }
    case 'plan':
      throw new Error('Codex has no tool that presents a plan.');
  }
}

function toGeminiCall(action: Neutral): HostCall {
  switch (action.kind) {
    case 'write':
      return { tool: 'write_file', input: { file_path: action.path, content: action.content } };
    case 'replace': {
      const change = { instruction: 'Replace the text.', old_string: action.from, new_string: action.to };
      return { tool: 'replace', input: { file_path: action.path, ...change } };
    }
    case 'run':
      return { tool: 'run_shell_command', input: { command: action.command } };
    case 'read':
      return { tool: 'read_file', input: { file_path: action.path } };
    case 'ask': {
      const questions = action.questions.map((each) => ({
        ...toMenu(each),
        type: 'choice',
        multiSelect: each.multiSelect,
      }));
      return { tool: 'ask_user', input: { questions } };
    }
    case 'plan':
      throw new Error('No recorded run shows how Gemini CLI presents a plan. Use tool().');
  }
}

function toMenu({ text, header = 'Choice', options }: QuestionSpec): object {
  return { question: text, header, options: options.map((label) => ({ label, description: `Use ${label}` })) };
}

/** A patch can only replace whole lines. */
function widenToLines(part: string, content: string): string {
  const start = content.indexOf(part);
  if (start === -1) return part;
  const end = content.indexOf('\n', start + part.length - 1);
  return content.slice(content.slice(0, start).lastIndexOf('\n') + 1, end === -1 ? undefined : end + 1);
}

function markLines(mark: string, text: string): string[] {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  return lines.map((line) => mark + line);
}
