import type { SessionRef } from '../../sessions/session-ref.ts';
import type { Wait } from '../../sessions/waits.ts';
import { BLANK_LINE, line, span, textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';

export function ownWindowCard(id: string, session: SessionRef, wait: Wait, dismiss: () => void): Card {
  return {
    id,
    session,
    title: wait.kind.charAt(0).toUpperCase() + wait.kind.slice(1),
    since: wait.since,
    urgency: 'blocked',
    lines: [
      line(span('The agent waits in its own window.', 'attention'), span(' Answer it there.', 'dim')),
      BLANK_LINE,
      ...textLines(wait.summary),
    ],
    actions: { handBack: { label: 'dismiss', run: dismiss } },
  };
}
