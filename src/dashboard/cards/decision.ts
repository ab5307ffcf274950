import type { Choice } from '../../decisions/answer-packet.ts';
import type { ResolvedDecision } from '../../decisions/list.ts';
import { describeStrayRecommendation, type DecisionOption, type Packet } from '../../decisions/packet.ts';
import type { PendingDecision } from '../../decisions/store.ts';
import { BLANK_LINE, line, span, textLines, type Line } from '../../text/line.ts';
import type { Card } from '../panel.ts';

export type DecisionCardParts = {
  readonly base: Pick<Card, 'id' | 'session' | 'project'>;
  readonly earlier?: ResolvedDecision;
  readonly answer: (choice: Choice) => void;
  readonly discard: () => void;
};

export function decisionCard(decision: PendingDecision, { base, earlier, answer, discard }: DecisionCardParts): Card {
  const { id, packet, since, stamp } = decision;
  const card = { ...base, title: 'Decision', since, urgency: 'blocked', revision: `${stamp} ${earlier?.id}` } as const;
  if (!packet) {
    const lines = [
      ...textLines(`Corrupt packet ${id}.json: ${decision.fault}.`, 'bad'),
      line('Edits in this checkout are paused until it is repaired or discarded.'),
    ];
    return { ...card, tone: 'bad', lines, actions: { discard: { run: discard } } };
  }
  return {
    ...card,
    lines: [
      ...textLines(packet.title, 'strong'),
      ...(packet.context ? textLines(packet.context.replaceAll('\r\n', '\n')) : []),
      ...recommendationLines(packet),
      ...earlierLines(earlier),
      ...packet.options.flatMap(({ label, detail }) => (detail ? textLines(`${label}: ${detail}`, 'dim') : [])),
      line(span(`${packet.category} · ${id}`, 'dim')),
    ],
    menu: {
      options: packet.options.map((option) => ({
        label: option.key === packet.recommendation ? `${option.label} (recommended)` : option.label,
        description: describeOption(option),
      })),
      choose: ([index = 0]) => answer({ key: packet.options[index]?.key ?? '' }),
    },
    actions: {
      ownWords: { prompt: 'Answer', required: true, submit: (ownWords) => answer({ ownWords }) },
      discard: { run: discard },
    },
  };
}

function describeOption({ preview, tradeOff }: DecisionOption): string | undefined {
  return [preview, tradeOff].filter(Boolean).join(' ').replace(/\s+/g, ' ') || undefined;
}

function recommendationLines(packet: Packet): Line[] {
  const { recommendation, recommendationReason } = packet;
  const stray = describeStrayRecommendation(packet);
  if (stray) return textLines(`${stray} ${recommendationReason ?? ''}`, 'attention');
  if (!recommendation || !recommendationReason) return [];
  return textLines(`Recommended: ${labelOf(packet, recommendation)}. ${recommendationReason}`, 'accent');
}

/** A file in `resolved/` may be a teammate's or an agent's, so only a confirmed one is called a person's answer. */
function earlierLines(earlier: ResolvedDecision | undefined): Line[] {
  const claimed = earlier?.packet?.claimed;
  if (!earlier?.packet || !claimed) return [];
  const day = claimed.at ? ` (${claimed.at.slice(0, 10)})` : '';
  const lead = earlier.confirmed
    ? `You answered this earlier${day}`
    : `Earlier answer on file${day}, author unconfirmed`;
  const text = `${lead}: ${labelOf(earlier.packet, claimed.key)}${claimed.why ? `. ${claimed.why}` : ''}`;
  return [BLANK_LINE, ...textLines(text, earlier.confirmed ? 'good' : 'attention')];
}

function labelOf({ options }: Packet, key: string): string {
  return options.find((option) => option.key === key)?.label ?? key;
}
