import { listPendingDecisions } from '../../decisions/store.ts';
import { maskedExcerpt } from '../../text/mask-secrets.ts';
import { nameSome } from '../describe.ts';
import { describeFinding, type VerdictItem } from '../verdict.ts';

const TITLE_LENGTH = 120;

/** Only a person can answer one, so it sends no agent back. */
export function findPendingDecisions(root: string): VerdictItem[] {
  const pending = listPendingDecisions(root).map(({ id, title }) => `${id} (${maskedExcerpt(title, TITLE_LENGTH)})`);
  return pending.length === 0
    ? []
    : [describeFinding('decisions', 'fail', `waiting for an answer: ${nameSome(pending)}`)];
}
