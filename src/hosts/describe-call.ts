import { listEditedPaths, type FileEdit } from '../edits/file-edit.ts';
import { displayPath } from '../project/checkout.ts';
import { shortHash } from '../text/short-hash.ts';
import type { ToolCall } from './event.ts';

const HASHED_END_LENGTH = 100_000;
/** Longer than a row, so that the caller can mask a secret before it shortens the phrase. */
const MAX_SUMMARY_LENGTH = 2000;

/** Equal for all events of one call. A long text counts by its length and its ends, so this is no proof of equality. */
export function fingerprintCall(call: ToolCall): string {
  return shortHash(JSON.stringify([call.tool, pickIdentity(call)], stabilize));
}

/** A one-line phrase for the session list. Secrets in it are not masked. */
export function summarizeCall(call: ToolCall, root: string): string {
  return phraseCall(call, root).slice(0, MAX_SUMMARY_LENGTH).replace(/\s+/g, ' ').trim() || call.tool;
}

function pickIdentity(call: ToolCall): unknown {
  switch (call.kind) {
    case 'shell':
      // Not the folder, which has moved by the time a `cd` has run, nor the description, which Codex adds later.
      return call.command;
    case 'edit':
      return call.edits;
    case 'unreadable':
      return call.cause;
    case 'read':
      return call.path;
    case 'question':
      return call.questions.map((question) => question.text);
    case 'plan':
      // Once approved, a plan's input is empty.
      return undefined;
    case 'subagent':
      return call.type;
    case 'other':
      return call.input;
  }
}

/** Claude Code changes the order of keys between events. */
function stabilize(_key: string, value: unknown): unknown {
  if (typeof value === 'string' && value.length > 2 * HASHED_END_LENGTH) {
    return [value.length, value.slice(0, HASHED_END_LENGTH), value.slice(-HASHED_END_LENGTH)];
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}

function phraseCall(call: ToolCall, root: string): string {
  switch (call.kind) {
    case 'shell':
      return call.command.trimStart();
    case 'edit':
      return phraseEdits(call.edits, root);
    case 'read':
      return `read ${displayPath(root, call.path)}`;
    case 'question':
      return `ask ${call.questions[0]?.text ?? ''}`;
    case 'plan':
      return `plan ${call.text.trimStart().replace(/^#+/, '').split('\n', 1)[0]}`;
    case 'subagent':
      return `agent ${call.type}`;
    case 'unreadable':
    case 'other':
      return call.tool.replace(/^mcp__(.+?)__/, '$1 ');
  }
}

function phraseEdits(edits: readonly FileEdit[], root: string): string {
  const [first = '', ...others] = new Set(listEditedPaths(edits));
  const verb = edits.every((edit) => edit.kind === 'delete') ? 'delete' : 'edit';
  return `${verb} ${displayPath(root, first)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
}
