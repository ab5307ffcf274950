import { listEditedPaths } from '../edits/file-edit.ts';
import { fingerprintCall, summarizeCall } from '../hosts/describe-call.ts';
import type { ToolCall } from '../hosts/event.ts';
import { MESSAGE_LENGTH, type JournalEntry } from '../journal/row.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { HookContext } from './context.ts';

const SUMMARY_LENGTH = 200;

/** Writes the event itself to the journal, before anything is decided about it. */
export function journalEvent(context: HookContext): void {
  const entry = toEntry(context);
  if (entry) context.record(entry);
}

export function summarizeForJournal(call: ToolCall, { project }: HookContext): string {
  return maskedExcerpt(summarizeCall(call, project.root), SUMMARY_LENGTH);
}

function toEntry(context: HookContext): JournalEntry | undefined {
  const { event } = context;
  switch (event.kind) {
    case 'session-start':
      return { type: 'session-start', source: event.source };
    case 'prompt':
      return { type: 'prompt', text: event.typed ? maskedExcerpt(event.text, MESSAGE_LENGTH) : undefined };
    case 'before-tool':
      return {
        type: 'tool-start',
        call: fingerprintCall(event.call),
        summary: summarizeForJournal(event.call, context),
      };
    case 'after-tool': {
      const written = event.call.kind === 'edit' && !event.failed ? listEditedPaths(event.call.edits) : undefined;
      return { type: 'tool-end', calls: [fingerprintCall(event.call)], written };
    }
    case 'calls-settled':
      return { type: 'tool-end', calls: event.calls.map(fingerprintCall) };
    case 'host-prompt':
      return {
        type: 'wait',
        id: uniqueId(),
        kind: 'permission',
        summary: maskedExcerpt(event.summary, SUMMARY_LENGTH),
      };
    case 'turn-end':
      return { type: 'turn-end', message: maskedExcerpt(event.message, MESSAGE_LENGTH) };
    case 'subagent-start':
      return { type: 'subagent-start', agentType: event.subagent?.type ?? '' };
    case 'session-end':
    case 'interrupt':
    case 'idle':
    case 'subagent-stop':
      return { type: event.kind };
    case 'permission':
    case 'compact':
      return undefined;
  }
}
