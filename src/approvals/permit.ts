import type { CallContext } from '../hook/context.ts';
import type { SourceRange } from '../shell/analysis.ts';
import { errorMessage } from '../text/format.ts';
import { admits, describeRule, findUncoveredParts, offerRules, type ApprovalRule, type AskedCommand } from './rule.ts';
import { describeScope, findApprovals, type Approval } from './store.ts';

/** Names the remembered approval that covers this call. */
export function findRememberedPermit(context: CallContext): string | undefined {
  const asked = readAskedCommand(context);
  const approval = asked && listUsable(context).find(({ rule }) => admits(rule, asked));
  return approval && `Remembered for this ${describeScope(approval)}: ${describeRule(approval.rule)}`;
}

/** What a permission card needs: what `a` can remember, and what kept a remembered approval from applying. */
export function describeRemembering(context: CallContext): {
  rememberable?: ApprovalRule[];
  uncovered?: SourceRange[];
} {
  const asked = readAskedCommand(context);
  if (!asked) return {};
  const readsAreRemembered = listUsable(context).some(({ rule }) => rule.kind === 'read-only');
  return { rememberable: offerRules(asked), uncovered: readsAreRemembered ? findUncoveredParts(asked) : undefined };
}

/** Approvals that cannot be read only mean that the person is asked again. */
function listUsable(context: CallContext): Approval[] {
  try {
    return findApprovals(context.project.root, context.session.key);
  } catch (error) {
    context.warnOnce(`paqad cannot use remembered approvals: ${errorMessage(error)}`);
    return [];
  }
}

function readAskedCommand({ facts: { call, shell }, project }: CallContext): AskedCommand | undefined {
  return call.kind === 'shell' && shell
    ? { command: call.command, cwd: call.cwd, root: project.root, shell }
    : undefined;
}
