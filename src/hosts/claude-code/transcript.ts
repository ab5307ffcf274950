import { asFields } from '../payload.ts';
import { parseRow, readReply, type TranscriptFormat } from '../transcript.ts';

export const claudeTranscript: TranscriptFormat = {
  // A subagent's events name its parent's transcript.
  locate: ({ transcriptPath: path, subagent }) =>
    path && subagent ? `${path.replace(/\.jsonl$/, '')}/subagents/agent-${subagent.id}.jsonl` : path,
  readRow(text) {
    const row = text.includes('"assistant"') ? parseRow(text) : {};
    if (row.type !== 'assistant') return undefined;
    return readReply(asFields(row.message).content, ({ type }) => type === 'text', row.uuid, row.timestamp);
  },
  lags: true,
};
