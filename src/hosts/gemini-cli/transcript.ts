import { asFields, asList } from '../payload.ts';
import { parseRow, readReply, type TranscriptFormat } from '../transcript.ts';

/** Put into the model's mouth after each summary. PreCompress is no sign of one: it fires before every request. */
const SUMMARY_RECEIPT = 'Got it. Thanks for the additional context!';

export const geminiTranscript: TranscriptFormat = {
  locate: ({ transcriptPath }) => transcriptPath,
  readRow(text) {
    const row = text.includes('"gemini"') ? parseRow(text) : {};
    if (row.type !== 'gemini') return undefined;
    if (asFields(asList(row.content)[0]).text === SUMMARY_RECEIPT) return { kind: 'compaction' };
    // A new reply is one string. Parts are older replies, written again under new ids after a summary.
    return readReply(row.content, () => false, row.id, row.timestamp);
  },
  lags: false,
};
