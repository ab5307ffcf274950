import type { HostId } from '../../../src/hosts/event.ts';
import type { HostCall } from '../actions.ts';

export type Fields = Readonly<Record<string, unknown>>;
export type Call = HostCall & { readonly id: string };

/** The part of each event that is its own, in the shape that one host sends. */
export type Dialect = {
  readonly transcriptFolder: string;
  common(turnId: string): Fields;
  prompt(text: string): Fields;
  beforeTool(call: Call): Fields;
  permission(call: Call): Fields;
  afterTool(call: Call, output: string, failed: boolean): Fields;
  stop(message: string, prompt: string): Fields;
  /** Absent where Esc fires no hook. */
  readonly interrupt?: { readonly fields: Fields; readonly signal: NodeJS.Signals };
};

const named = (hook_event_name: string, ...parts: Fields[]): Fields => Object.assign({ hook_event_name }, ...parts);
const toolFields = ({ tool, input }: HostCall): Fields => ({ tool_name: tool, tool_input: input });

const claude: Dialect = {
  transcriptFolder: '.claude/projects/project',
  common: (prompt_id) => ({ prompt_id, permission_mode: 'default' }),
  prompt: (prompt) => named('UserPromptSubmit', { prompt }),
  beforeTool: (call) => named('PreToolUse', toolFields(call), { tool_use_id: call.id }),
  permission: (call) => named('PermissionRequest', toolFields(call)),
  afterTool: (call, stdout, failed) => ({
    ...claude.beforeTool(call),
    ...(failed
      ? named('PostToolUseFailure', { error: `Exit code 1\n${stdout}`, is_interrupt: false })
      : named('PostToolUse', { tool_response: { stdout, stderr: '', interrupted: false } })),
  }),
  stop: (message) => named('Stop', { stop_hook_active: false, last_assistant_message: message, background_tasks: [] }),
  interrupt: { fields: named('Interrupt', { source: 'user', reason: 'stop' }), signal: 'SIGTERM' },
};

/** Codex shows hooks another name and input than its model used. */
function codexToolFields(call: HostCall): Fields {
  if (typeof call.input === 'string') return toolFields({ tool: call.tool, input: { command: call.input } });
  return toolFields(call.tool === 'exec_command' ? { tool: 'Bash', input: { command: call.input.cmd } } : call);
}

const codex: Dialect = {
  transcriptFolder: '.codex/sessions',
  common: (turn_id) => ({ turn_id, model: 'gpt-6.3-astra', permission_mode: 'default' }),
  prompt: (prompt) => named('UserPromptSubmit', { prompt }),
  beforeTool: (call) => named('PreToolUse', codexToolFields(call), { tool_use_id: call.id }),
  permission: (call) => named('PermissionRequest', codexToolFields(call)),
  afterTool: (call, output) => ({ ...codex.beforeTool(call), ...named('PostToolUse', { tool_response: output }) }),
  stop: (message) => named('Stop', { stop_hook_active: false, last_assistant_message: message }),
  interrupt: { fields: named('Interrupt'), signal: 'SIGKILL' },
};

function describeGeminiPrompt({ input }: HostCall): Fields {
  const { command, file_path: file } = input as { command?: string; file_path?: string };
  if (command !== undefined) {
    const details = { type: 'exec', title: 'Confirm Shell Command', command, rootCommand: command.split(' ')[0] };
    return { message: 'Tool Confirm Shell Command requires execution', details };
  }
  if (file === undefined)
    return { message: 'Tool requires confirmation', details: { type: 'ask_user', title: 'Ask User' } };
  const details = { type: 'edit', title: `Confirm Write: ${file}`, fileName: file, filePath: file };
  return { message: `Tool ${details.title} requires editing`, details };
}

const gemini: Dialect = {
  transcriptFolder: '.gemini/tmp/project/chats',
  common: () => ({ timestamp: new Date().toISOString() }),
  prompt: (prompt) => named('BeforeAgent', { prompt }),
  beforeTool: (call) => named('BeforeTool', toolFields(call)),
  permission: (call) => named('Notification', { notification_type: 'ToolPermission' }, describeGeminiPrompt(call)),
  afterTool: (call, output, failed) => {
    const llmContent = `Output: ${output}${failed ? '\nExit Code: 1' : ''}`;
    return named('AfterTool', toolFields(call), { tool_response: { llmContent, returnDisplay: output } });
  },
  stop: (message, prompt) => named('AfterAgent', { prompt, prompt_response: message, stop_hook_active: false }),
};

export const DIALECTS: Readonly<Record<HostId, Dialect>> = {
  'claude-code': claude,
  'codex-cli': codex,
  'gemini-cli': gemini,
};
