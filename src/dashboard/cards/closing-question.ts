import type { ClosingQuestion } from '../../messages/closing-question.ts';
import type { SessionRef } from '../../sessions/session-ref.ts';
import { BLANK_LINE, line, span } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import type { Card } from '../panel.ts';

/** A message up to this long shows its own end on most screens. */
const SHORT_LENGTH = 240;

export type ClosingQuestionParts = {
  readonly id: string;
  readonly session: SessionRef;
  readonly asked: ClosingQuestion;
  readonly closingMessage: string;
  readonly reply: (text: string) => void;
  readonly dismiss: () => void;
};

export function closingQuestionCard({
  id,
  session,
  asked,
  closingMessage,
  reply,
  dismiss,
}: ClosingQuestionParts): Card {
  const isShort = closingMessage.length <= Math.max(SHORT_LENGTH, asked.question.length);
  const lead = isShort ? [] : [...markdownLines(asked.question), BLANK_LINE, line(span('Closing message', 'dim'))];
  return {
    id,
    session,
    title: 'Asks',
    revision: String(asked.at),
    since: asked.at,
    urgency: 'blocked',
    lines: [...lead, ...markdownLines(closingMessage)],
    actions: {
      ownWords: { label: 'reply', prompt: 'Reply', required: true, submit: reply },
      handBack: { label: 'dismiss', run: dismiss },
    },
  };
}
