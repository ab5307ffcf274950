import type { Checkout } from '../../project/checkout.ts';
import { BLANK_LINE, line, span } from '../../text/line.ts';
import type { Runnable } from '../../trust/approved.ts';
import { runnableLines } from '../../trust/runnable-lines.ts';
import type { Card } from '../panel.ts';

type Answers = { readonly approve: () => void; readonly putOff: () => void };

export function trustCard(id: string, { root, name }: Checkout, items: readonly Runnable[], answers: Answers): Card {
  return {
    id,
    revision: JSON.stringify(items),
    title: 'Commands',
    project: { root, name },
    since: Date.now(),
    urgency: 'open',
    tone: 'attention',
    lines: [
      line(span('paqad runs these as you, once you approve them.', 'attention')),
      line(span(root, 'dim')),
      BLANK_LINE,
      ...runnableLines(items),
    ],
    readToEnd: true,
    actions: { allow: { label: 'approve', run: answers.approve }, refuse: { label: 'not now', run: answers.putOff } },
  };
}
