import { join, resolve } from 'node:path';
import type { ReplyAction } from './adapter.ts';
import type { HostId, Question } from './event.ts';
import { asFields, asText, type Fields } from './payload.ts';

export type SampleSession = { readonly host: HostId; readonly sessionId: string; readonly cwd: string };

/** Paths may be relative to the session's folder. Only Codex CLI has `patch`, and only Claude Code the last two. */
export type SampleCall =
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'shell'; readonly command: string; readonly description?: string }
  | { readonly kind: 'write'; readonly path: string; readonly content: string }
  | { readonly kind: 'patch'; readonly text: string }
  | { readonly kind: 'question'; readonly questions: readonly Question[] }
  | { readonly kind: 'plan'; readonly text: string };

export type SampleEvent =
  | { readonly kind: 'session-start' | 'session-end' }
  | { readonly kind: 'prompt' | 'turn-end'; readonly text: string }
  /** Gemini CLI cannot hand a permission to a hook, so there it is the notice of its own prompt. */
  | {
      readonly kind: 'before-tool' | 'permission' | 'after-tool';
      readonly call: SampleCall;
      readonly id: string;
      readonly output?: string;
    };

type Tool = readonly [name: string, input: Fields];

const EVENT_NAMES: Readonly<Record<SampleEvent['kind'], readonly [usual: string, gemini: string]>> = {
  'session-start': ['SessionStart', 'SessionStart'],
  'session-end': ['SessionEnd', 'SessionEnd'],
  prompt: ['UserPromptSubmit', 'BeforeAgent'],
  'before-tool': ['PreToolUse', 'BeforeTool'],
  permission: ['PermissionRequest', 'Notification'],
  'after-tool': ['PostToolUse', 'AfterTool'],
  'turn-end': ['Stop', 'AfterAgent'],
};

/** What a host would send to its hook, with the fields that paqad reads. */
export function buildSamplePayload(session: SampleSession, event: SampleEvent): Fields {
  const { host, sessionId, cwd } = session;
  return {
    session_id: sessionId,
    transcript_path: join(cwd, `${sessionId}.jsonl`),
    cwd,
    hook_event_name: EVENT_NAMES[event.kind][host === 'gemini-cli' ? 1 : 0],
    ...(host === 'gemini-cli' ? { timestamp: new Date().toISOString() } : { permission_mode: 'default' }),
    ...describeEvent(session, event),
  };
}

/** What a host would do about a hook's output; nothing when it would go on as usual. */
export function readSampleReply(stdout: string): ReplyAction | undefined {
  const reply = asFields(JSON.parse(stdout || '{}'));
  const specific = asFields(reply.hookSpecificOutput);
  const decision = asFields(specific.decision);
  const verdict = decision.behavior ?? specific.permissionDecision ?? reply.decision;
  const reason = asText(decision.message ?? specific.permissionDecisionReason ?? reply.reason) ?? '';
  const { answers } = asFields(decision.updatedInput);
  if (answers) return { kind: 'answer', answers: Object.values(asFields(answers)).map((text) => [String(text)]) };
  if (verdict === 'allow') return { kind: 'allow' };
  if (verdict === 'ask') return { kind: 'prompt', reason };
  return verdict === 'deny' || verdict === 'block' ? { kind: 'refuse', reason } : undefined;
}

function describeEvent(session: SampleSession, event: SampleEvent): Fields {
  const gemini = session.host === 'gemini-cli';
  switch (event.kind) {
    case 'session-start':
      return { source: 'startup' };
    case 'session-end':
      return { reason: gemini ? 'exit' : 'other' };
    case 'prompt':
      return { prompt: event.text };
    case 'turn-end':
      return { stop_hook_active: false, [gemini ? 'prompt_response' : 'last_assistant_message']: event.text };
    default: {
      const tool = TOOL_FINDERS[session.host](event.call, session.cwd);
      if (!tool) throw new Error(`There is no sample of a ${event.call.kind} call for ${session.host}.`);
      if (gemini && event.kind === 'permission') return describeGeminiPrompt(event.call);
      return {
        tool_name: tool[0],
        tool_input: tool[1],
        ...(event.kind === 'after-tool' && { tool_response: describeOutput(session.host, event.output) }),
        ...(!gemini && event.kind !== 'permission' && { tool_use_id: event.id }),
      };
    }
  }
}

function describeOutput(host: HostId, output = ''): unknown {
  if (host === 'codex-cli') return output;
  return host === 'gemini-cli' ? { llmContent: output } : { stdout: output };
}

const TOOL_FINDERS: Readonly<Record<HostId, (call: SampleCall, cwd: string) => Tool | undefined>> = {
  'claude-code': findClaudeTool,
  'codex-cli': findCodexTool,
  'gemini-cli': findGeminiTool,
};

function findClaudeTool(call: SampleCall, cwd: string): Tool | undefined {
  if (call.kind === 'read') return ['Read', { file_path: resolve(cwd, call.path) }];
  if (call.kind === 'shell') return ['Bash', { command: call.command, description: call.description }];
  if (call.kind === 'write') return ['Write', { file_path: resolve(cwd, call.path), content: call.content }];
  if (call.kind === 'plan') return ['ExitPlanMode', { plan: call.text }];
  if (call.kind !== 'question') return undefined;
  const questions = call.questions.map(({ text, ...rest }) => ({ question: text, ...rest }));
  return ['AskUserQuestion', { questions }];
}

function findCodexTool(call: SampleCall): Tool | undefined {
  if (call.kind === 'read') return ['Bash', { command: `cat ${call.path}` }];
  if (call.kind === 'shell') return ['Bash', { command: call.command, description: call.description }];
  if (call.kind === 'patch') return ['apply_patch', { command: `*** Begin Patch\n${call.text}\n*** End Patch` }];
  if (call.kind !== 'write') return undefined;
  const added = call.content.replace(/\n$/, '').replaceAll('\n', '\n+');
  return findCodexTool({ kind: 'patch', text: `*** Add File: ${call.path}\n+${added}` });
}

function findGeminiTool(call: SampleCall): Tool | undefined {
  if (call.kind === 'read') return ['read_file', { file_path: call.path }];
  if (call.kind === 'shell') return ['run_shell_command', { command: call.command, description: call.description }];
  return call.kind === 'write' ? ['write_file', { file_path: call.path, content: call.content }] : undefined;
}

function describeGeminiPrompt(call: SampleCall): Fields {
  const details =
    call.kind === 'shell'
      ? { type: 'exec', title: 'Confirm Shell Command', command: call.command }
      : { type: 'edit', title: `Confirm Write: ${'path' in call ? call.path : ''}` };
  return { notification_type: 'ToolPermission', details };
}
