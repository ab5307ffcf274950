import { describeRule } from '../../approvals/rule.ts';
import { describeScope, listApprovals, revokeApproval, type Approval } from '../../approvals/store.ts';
import { line, span } from '../../text/line.ts';
import type { Page } from '../panel.ts';
import type { DashboardStore } from '../store.ts';
import { showToast } from '../toast.ts';
import { listPage } from './list.ts';
import { updatePage } from './stack.ts';

const NONE = { line: line(span('Nothing is remembered. Press a on a permission card to remember it.', 'dim')) };

export function approvalsPage(store: DashboardStore): Page {
  const revoke = (approval: Approval): void => {
    revokeApproval(approval);
    updatePage(store, approvalsPage(store));
    showToast(store, `Revoked: ${describeRule(approval.rule)}`, 'good');
  };
  const items = listApprovals().map((approval) => ({
    line: line(span(`${approval.project} · ${describeScope(approval)}  `, 'dim'), describeRule(approval.rule)),
    actions: { discard: { label: 'revoke', run: () => revoke(approval) } },
  }));
  return listPage('approvals', 'Remembered approvals', items.length > 0 ? items : [NONE]);
}
