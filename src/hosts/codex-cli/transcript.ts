import { asFields } from '../payload.ts';
import { parseRow, readReply, type TranscriptFormat } from '../transcript.ts';

export const codexTranscript: TranscriptFormat = {
  // SubagentStop alone names the parent's transcript.
  locate: ({ kind, transcriptPath }) => (kind === 'subagent-stop' ? undefined : transcriptPath),
  readRow(text) {
    const row = text.includes('"assistant"') ? parseRow(text) : {};
    const message = asFields(row.payload);
    if (row.type !== 'response_item' || message.role !== 'assistant') return undefined;
    return readReply(message.content, ({ type }) => type === 'output_text', message.id, row.timestamp);
  },
  lags: false,
  plans: {
    find: (reply) => reply.split('<proposed_plan>')[1]?.split('</proposed_plan>')[0]?.trim(),
    isApproval: (prompt) => prompt.trim() === 'Implement the plan.',
  },
};
