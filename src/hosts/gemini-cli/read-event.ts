import type { ApprovedPlan, EventDetail, HookEvent } from '../event.ts';
import { asFields, asText, readOrigin, readSessionStart, type Fields } from '../payload.ts';
import { readToolCall } from '../tool-call.ts';
import { readAction } from './read-action.ts';

/** Under `-p`, what SessionStart hooks said is put in front of the prompt. */
const LEADING_CONTEXT = /^<hook_context>[\s\S]*?<\/hook_context>\s*/;
/** The exit code is only text, in the lines that follow the command's own output. */
const FAILED_COMMAND =
  /\n(?:Exit Code: (?!0\b)|Signal: ).*(?:\n(?:Background PIDs|Process Group PGID): .*)*(?:\n<\/untrusted_context>)?$/;

export function readEvent(json: unknown): HookEvent | undefined {
  const payload = asFields(json);
  const origin = readOrigin('gemini-cli', payload);
  const detail = origin && readDetail(payload, origin.cwd);
  return detail && { ...origin, ...detail };
}

function readDetail(payload: Fields, cwd: string): EventDetail | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return readSessionStart(payload);
    case 'SessionEnd':
      return { kind: 'session-end' };
    case 'BeforeAgent':
      return { kind: 'prompt', text: asText(payload.prompt)?.replace(LEADING_CONTEXT, '') ?? '', typed: true };
    case 'BeforeTool':
      return { kind: 'before-tool', call: readToolCall(payload, cwd, readAction) };
    case 'AfterTool':
      return {
        kind: 'after-tool',
        call: readToolCall(payload, cwd, readAction),
        failed: hasFailed(payload),
        ...readResult(payload),
      };
    case 'AfterAgent':
      return { kind: 'turn-end', message: asText(payload.prompt_response) ?? '', backgroundAgents: 0 };
    case 'Notification':
      if (payload.notification_type !== 'ToolPermission') return undefined;
      return { kind: 'host-prompt', summary: summarizePrompt(asFields(payload.details)) };
    default:
      return undefined;
  }
}

function readResult(payload: Fields): { output?: string; approvedPlan?: ApprovedPlan } {
  const { llmContent, returnDisplay } = asFields(payload.tool_response);
  const display = payload.tool_name === 'exit_plan_mode' ? asText(returnDisplay) : undefined;
  const path = /^Plan approved: (.+)/.exec(display ?? '')?.[1];
  return { output: asText(llmContent), approvedPlan: path ? { path } : undefined };
}

function hasFailed(payload: Fields): boolean {
  const { error, llmContent } = asFields(payload.tool_response);
  if (error) return true;
  return payload.tool_name === 'run_shell_command' && FAILED_COMMAND.test(asText(llmContent)?.slice(-1000) ?? '');
}

function summarizePrompt(details: Fields): string {
  const title = asText(details.title) ?? 'Gemini needs your permission';
  if (details.type === 'edit') return title.replace(/^Confirm \w+: /, 'edit ');
  if (details.type === 'ask_user') return 'a question';
  return asText(details.command) ?? asText(details.toolDisplayName) ?? title;
}
