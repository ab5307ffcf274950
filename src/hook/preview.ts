import { diffEdits } from '../edits/diff-edits.ts';
import type { ToolCall } from '../hosts/event.ts';
import type { CallPreview } from '../socket/protocol.ts';

export function previewCall(call: ToolCall, root: string): CallPreview {
  if (call.kind === 'shell') {
    return { kind: 'command', command: call.command, cwd: call.cwd, description: call.description };
  }
  if (call.kind === 'edit') return { kind: 'diff', files: diffEdits(call.edits, root) };
  const { kind: _kind, tool, id: _id, ...input } = call;
  return { kind: 'tool', tool, input: JSON.stringify(call.kind === 'other' ? call.input : input, undefined, 2) ?? '' };
}
