import type { SessionRef } from '../../sessions/session-ref.ts';
import type { Wait } from '../../sessions/waits.ts';
import { BLANK_LINE, line, span, textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';

export function ownWindowCard(id: string, session: SessionRef, wait: Wait, dismiss: () => void): Card {
  return {
    id,
    session,
    title: 'Waiting',
    since: wait.since,
    urgency: 'blocked',
    lines: [
      line(
        span('The agent waits in its own window.', 'attention'),
        span(` Answer its ${wait.kind === 'permission' ? 'prompt' : wait.kind} there.`, 'dim'),
      ),
      BLANK_LINE,
      ...textLines(wait.summary),
    ],
    actions: { handBack: { label: 'dismiss', run: dismiss } },
  };
}
