import type { Question } from '../../hosts/event.ts';
import { line, span, textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';
import { standardActions, type HeldCard } from './held-card.ts';

type Answers = readonly (readonly string[])[];

/** One card that steps through the questions, and sends every answer together after the last. */
export function questionCard(questions: readonly Question[], held: HeldCard, given: Answers = []): Card {
  const question = questions[given.length];
  if (!question) throw new Error('a question card needs a question');
  const record = (answer: readonly string[]): void => {
    const answers = [...given, answer];
    if (answers.length === questions.length) held.answer({ choice: 'answer', answers });
    else held.show(questionCard(questions, held, answers));
  };
  const heading = [
    questions.length > 1 && `Question ${given.length + 1} of ${questions.length}`,
    question.header,
    question.multiSelect && 'tick all that apply',
  ].filter(Boolean);
  const { refuse, handBack } = standardActions(held);

  return {
    ...held.base,
    title: 'Question',
    revision: String(given.length),
    lines: [
      ...(heading.length > 0 ? [line(span(heading.join(' · '), 'dim'))] : []),
      ...textLines(question.text, 'strong'),
    ],
    menu:
      question.options.length === 0
        ? undefined
        : {
            options: question.options,
            multiple: question.multiSelect,
            choose: (indexes) => record(indexes.flatMap((index) => question.options[index]?.label ?? [])),
          },
    actions: { ownWords: { prompt: 'Answer', required: true, submit: (text) => record([text]) }, refuse, handBack },
  };
}
