import { describeRule, type ApprovalRule } from '../../approvals/rule.ts';
import { rememberApproval } from '../../approvals/store.ts';
import type { Actions } from '../panel.ts';
import type { HeldCard } from './held-card.ts';

const SCOPES = ['session', 'repository'] as const;

/** `a` shows each scope that could be remembered, and only a choice among them allows the call. */
export function rememberAction(rules: readonly ApprovalRule[], held: HeldCard): Actions {
  const { session } = held.base;
  if (!session || rules.length === 0) return {};
  const choices = SCOPES.flatMap((scope) => rules.map((rule) => ({ scope, rule })));
  const options = choices.map(({ scope, rule }) => ({
    label: `${scope}: ${rule.kind === 'exact' ? 'exactly this command' : describeRule(rule)}`,
  }));
  const choose = (index: number): void => {
    const choice = choices[index];
    if (!choice) return;
    rememberApproval(choice.rule, session.root, choice.scope === 'session' ? session.key : undefined);
    held.answer({ choice: 'allow' });
  };
  return { remember: { chooser: { title: 'Allow, and remember for this', options, choose } } };
}
