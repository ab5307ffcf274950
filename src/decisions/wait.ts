import { setTimeout } from 'node:timers/promises';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import { logDecision } from './ledger-rows.ts';
import { readDecisionOutcome, type DecisionOutcome } from './outcome.ts';

/** It polls files, because Codex's sandbox allows no socket. */
const POLL_MS = 100;

/** Resolves once the decision is no longer pending, or at the timeout. */
export async function waitForDecision(
  root: string,
  id: string,
  timeoutMs: number,
  author?: LedgerAuthor,
): Promise<DecisionOutcome> {
  const deadline = Date.now() + timeoutMs;
  let outcome = readDecisionOutcome(root, id);
  if (outcome.status === 'missing')
    throw new Error(`There is no decision ${id}. \`paqad decision list\` shows the ids.`);
  while (outcome.status === 'pending' && Date.now() < deadline) {
    await setTimeout(POLL_MS);
    outcome = readDecisionOutcome(root, id);
  }
  if (author && outcome.status !== 'pending') {
    logDecision(root, { type: 'decision-delivered', decision: id, summary: `learned how ${id} ended` }, author);
  }
  return outcome;
}
