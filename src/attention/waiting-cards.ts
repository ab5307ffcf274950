import type { Dashboard } from '../dashboard/dashboard.ts';
import type { Card } from '../dashboard/panel.ts';
import type { DashboardState } from '../dashboard/store.ts';
import type { Request } from '../socket/protocol.ts';
import type { Line } from '../text/line.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import type { PublishedCard } from './published.ts';

const SUMMARY_LENGTH = 200;
/** Enough lines for a secret that starts in the summary to be recognised. */
const SUMMARY_LINES = 8;

export function listWaitingCards({ cards }: DashboardState): Card[] {
  return cards.filter(({ urgency, retired }) => urgency !== 'quiet' && retired === undefined);
}

export function summarizeCard(dashboard: Dashboard, card: Card): PublishedCard {
  const { session, project, title, lines, since } = card;
  const id = findHeldRequest(dashboard, card)?.id ?? card.id.replace(/^own-window:|^decision:[^]*\n/, '');
  const wait = dashboard.journal.sessions.get(session?.key ?? '')?.waits.find((other) => other.id === id);
  return {
    id,
    session: session?.key ?? null,
    project: session?.project ?? project?.name ?? '',
    kind: wait?.kind ?? title.toLowerCase(),
    summary: wait?.summary ?? readFirstLine(lines),
    since,
  };
}

/** The request of a session's hook that this card answers. The two share one `session` object. */
export function findHeldRequest(dashboard: Dashboard, { session, urgency }: Card): Request | undefined {
  let found: Request | undefined;
  if (!session || urgency !== 'held') return undefined;
  // This looks at the holds and releases none.
  dashboard.releaseHolds((request) => {
    if (request.session === session) found = request;
    return false;
  });
  return found;
}

function readFirstLine(lines: readonly Line[]): string {
  const texts = lines.slice(0, SUMMARY_LINES).map(({ spans }) => spans.map(({ text }) => text).join(''));
  return maskedExcerpt(texts.join('\n').trim(), SUMMARY_LENGTH).replace(/\n[^]*/, '');
}
