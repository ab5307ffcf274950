import type { EventDetail, ToolCall } from './event.ts';
import { asList, asFields, asText, readSessionStart, type Fields } from './payload.ts';

/** The events that Claude Code and Codex CLI name and shape alike. */
export function readCommonEvent(payload: Fields, readCall: () => ToolCall): EventDetail | undefined {
  const message = asText(payload.last_assistant_message) ?? '';
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return readSessionStart(payload);
    case 'SessionEnd':
      return { kind: 'session-end' };
    case 'UserPromptSubmit': {
      const text = asText(payload.prompt) ?? '';
      // A subagent's prompt comes from its parent.
      return { kind: 'prompt', text, typed: !payload.agent_id && !/^\s*<task-notification>/.test(text) };
    }
    case 'PreToolUse':
      return { kind: 'before-tool', call: readCall() };
    case 'PermissionRequest':
      return { kind: 'permission', call: readCall() };
    case 'PostToolUse':
      return { kind: 'after-tool', call: readCall(), failed: false, output: asText(payload.tool_response) };
    case 'Stop':
      return { kind: 'turn-end', message, backgroundAgents: countBackgroundAgents(payload) };
    case 'Interrupt':
      return { kind: 'interrupt' };
    case 'PreCompact':
      return { kind: 'compact' };
    case 'SubagentStart':
      return { kind: 'subagent-start' };
    case 'SubagentStop':
      // Claude Code's compaction ends with one of these, of no type.
      return payload.agent_type === '' ? undefined : { kind: 'subagent-stop', message };
    default:
      return undefined;
  }
}

function countBackgroundAgents(payload: Fields): number {
  const tasks = asList(payload.background_tasks).map(asFields);
  return tasks.filter((task) => task.type === 'subagent' && task.status === 'running').length;
}
