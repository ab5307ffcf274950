import { resolve } from 'node:path';
import { parsePatch } from '../../edits/parse-patch.ts';
import type { HookEvent, ToolAction, ToolCall } from '../event.ts';
import { asFields, asText, readOrigin, requireText, type Fields } from '../payload.ts';
import { readCommonEvent } from '../read-common-event.ts';
import { readQuestions, readShell, readToolCall } from '../tool-call.ts';
import { trackPatchFolder } from './patch-folder.ts';

export function readEvent(json: unknown): HookEvent | undefined {
  const payload = asFields(json);
  const origin = readOrigin('codex-cli', payload);
  const detail = origin && readCommonEvent(payload, () => readCall(payload, origin.cwd));
  if (!detail) return undefined;
  // `cwd` follows a call's own folder. A patch made in the shell also names the session's.
  const event = { ...origin, ...detail, cwd: asText(payload.workspace_cwd) ?? origin.cwd };
  return event.kind === 'after-tool' ? { ...event, failed: hasPatchFailed(payload) } : event;
}

function readCall(payload: Fields, cwd: string): ToolCall {
  return readToolCall(payload, payload.tool_name === 'apply_patch' ? trackPatchFolder(payload, cwd) : cwd, readAction);
}

function readAction(tool: string, input: Fields, cwd: string): ToolAction | undefined {
  switch (tool) {
    case 'Bash':
      return readShell(input, cwd);
    case 'apply_patch':
      return { kind: 'edit', edits: parsePatch(requireText(input, 'command'), cwd) };
    case 'view_image':
      return typeof input.path === 'string' ? { kind: 'read', path: resolve(cwd, input.path) } : undefined;
    case 'request_user_input':
    case 'request_user_input_async':
      return readQuestions(input);
    case 'spawn_agent':
    case 'collaborationspawn_agent':
      return { kind: 'subagent', type: asText(input.agent_type) ?? 'default' };
    default:
      return undefined;
  }
}

/** A shell command's response is its bare output, with no exit code. */
function hasPatchFailed(payload: Fields): boolean {
  return payload.tool_name === 'apply_patch' && /^Exit code: (?!0\b)/.test(asText(payload.tool_response) ?? '');
}
