import type { Ask } from '../../socket/protocol.ts';
import { textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';
import { standardActions, type HeldCard } from './held-card.ts';

/** A question from `paqad ask` or another client: yes or no, or one of its options. */
export function scriptQuestionCard(
  { question, options = [], project }: Extract<Ask, { kind: 'script' }>,
  held: HeldCard,
): Card {
  const { allow, refuse, handBack } = standardActions(held);
  const card = { ...held.base, title: 'Ask', project, lines: textLines(question) };
  const declining = { refuse: { ...refuse, label: 'no' }, handBack: { ...handBack, label: 'dismiss' } };
  if (options.length === 0)
    return { ...card, readToEnd: true, actions: { allow: { ...allow, label: 'yes' }, ...declining } };
  const choose = (indexes: readonly number[]): void =>
    held.answer({ choice: 'answer', answers: [indexes.flatMap((index) => options[index]?.key ?? [])] });
  return { ...card, menu: { options, choose }, actions: declining };
}
