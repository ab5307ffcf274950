import type { EventDetail, HookEvent, ToolCall } from '../event.ts';
import { asFields, asList, asText, readOrigin, type Fields } from '../payload.ts';
import { readCommonEvent } from '../read-common-event.ts';
import { readToolCall } from '../tool-call.ts';
import { readAction } from './read-action.ts';

/** Cursor, Copilot and VS Code run the hooks in Claude Code's settings too, with tool inputs of their own. */
const FOREIGN_FIELDS = ['cursor_version', 'conversation_id', 'timestamp', 'turn_id'];

export function readEvent(json: unknown): HookEvent | undefined {
  const payload = asFields(json);
  // Only Claude Code sends `prompt_id`, so a release that adds one of those fields does not turn the gates off.
  if (!payload.prompt_id && FOREIGN_FIELDS.some((field) => field in payload)) return undefined;
  const origin = readOrigin('claude-code', payload);
  const detail = origin && readDetail(payload, origin.cwd);
  return detail && { ...origin, ...detail };
}

function readDetail(payload: Fields, cwd: string): EventDetail | undefined {
  const readCall = (call: unknown = payload): ToolCall => readToolCall(asFields(call), cwd, readAction);
  switch (payload.hook_event_name) {
    case 'PostToolUseFailure':
      return { kind: 'after-tool', call: readCall(), failed: true, output: asText(payload.error) };
    case 'PostToolUse':
      return readResult(readCall(), asFields(payload.tool_response));
    case 'PostToolBatch':
      return { kind: 'calls-settled', calls: asList(payload.tool_calls).map(readCall) };
    case 'Notification':
      return readNotification(payload);
    default:
      return readCommonEvent(payload, readCall);
  }
}

function readResult(call: ToolCall, { stdout, file, plan }: Fields): EventDetail {
  // An approval given in Claude's own dialog leaves the plan out of the input.
  const approvedPlan = call.kind === 'plan' ? { text: asText(plan) ?? call.text } : undefined;
  return { kind: 'after-tool', call, failed: false, output: asText(stdout ?? asFields(file).content), approvedPlan };
}

function readNotification({ notification_type: type, message }: Fields): EventDetail | undefined {
  if (type === 'idle_prompt') return { kind: 'idle' };
  if (type !== 'permission_prompt' && type !== 'elicitation_dialog') return undefined;
  return { kind: 'host-prompt', summary: asText(message) ?? 'Claude needs your permission' };
}
