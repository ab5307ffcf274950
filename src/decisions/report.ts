import { quoteWord } from '../entry/paqad-command.ts';
import { makeVisible } from '../text/visible.ts';
import { listResolvedDecisions } from './list.ts';
import { listPendingDecisions } from './store.ts';

export type DecisionRow = {
  readonly id: string;
  readonly category: string;
  readonly title: string;
  readonly status: 'pending' | 'resolved';
  /** Why the packet cannot be read. */
  readonly corrupt?: string;
  /** For a resolved one: whether this user answered it through paqad. */
  readonly confirmed?: boolean;
};

/** Pending first, then resolved, each in the order of their ids. */
export function listDecisionRows(root: string): DecisionRow[] {
  const pending = listPendingDecisions(root).map(({ id, title, packet, fault }): DecisionRow => {
    return { id, category: packet?.category ?? 'unknown', title, status: 'pending', corrupt: fault };
  });
  const pendingIds = new Set(pending.map(({ id }) => id));
  const resolved = listResolvedDecisions(root).map(({ id, packet, fault, confirmed }): DecisionRow => {
    const title = packet?.title ?? `Corrupt packet: ${fault}`;
    return { id, category: packet?.category ?? 'unknown', title, status: 'resolved', corrupt: fault, confirmed };
  });
  return [...pending, ...resolved.filter(({ id }) => !pendingIds.has(id))];
}

/** For each pending decision, the commands that settle it. */
export function describeChoices(root: string): string[] {
  return listPendingDecisions(root).map(({ id, title, packet }) => {
    const commands = packet?.options.map(({ key, label }) => {
      const note = key === packet.recommendation ? ' (recommended)' : '';
      return `paqad decision resolve ${quoteWord(id)} ${quoteWord(key)}  # ${label}${note}`;
    }) ?? [`paqad decision discard ${quoteWord(id)}`];
    return [title, ...commands.map((command) => `  ${command}`)].map(makeVisible).join('\n');
  });
}
