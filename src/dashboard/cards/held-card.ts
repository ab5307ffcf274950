import { ADAPTERS } from '../../hosts/adapters.ts';
import type { Answer } from '../../socket/protocol.ts';
import type { Actions, Card } from '../panel.ts';

/** What the maker of a held call's card is given. */
export type HeldCard = {
  readonly base: Pick<Card, 'id' | 'since' | 'urgency' | 'session'>;
  readonly answer: (answer: Answer) => void;
  /** Replaces the card, for one that has several steps. */
  readonly show: (card: Card) => void;
};

export function standardActions({ answer }: HeldCard): Required<Pick<Actions, 'allow' | 'refuse' | 'handBack'>> {
  return {
    allow: { run: () => answer({ choice: 'allow' }) },
    refuse: { prompt: 'Reason', submit: (reason) => answer({ choice: 'refuse', reason }) },
    handBack: { run: () => answer({ choice: 'hand-back' }) },
  };
}

/** A gate's card has no prompt of the host's to go back to, unless the host lets a hook force one. */
export function canForcePrompt({ base: { session } }: HeldCard): boolean {
  return session !== undefined && ADAPTERS[session.host].canForcePrompt;
}
