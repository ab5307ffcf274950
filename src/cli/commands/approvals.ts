import type { Command } from 'commander';
import { maskSecrets } from '../../text/mask-secrets.ts';
import { formatTable, print, printJson } from '../output.ts';

export function registerApprovals(program: Command): void {
  const approvals = program.command('approvals').description('list or revoke remembered approvals');
  approvals
    .command('list', { isDefault: true })
    .description('list remembered approvals')
    .option('--json', 'print JSON')
    .action(list);
  approvals
    .command('revoke [ids...]')
    .description('forget approvals')
    .option('--all', 'forget every one')
    .action(revoke);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const { describeScope, listApprovals } = await import('../../approvals/store.ts');
  const { describeRule } = await import('../../approvals/rule.ts');
  const rows = listApprovals().map((approval) => ({
    id: approval.id,
    project: approval.project,
    scope: describeScope(approval),
    kind: approval.rule.kind,
    covers: maskSecrets(describeRule(approval.rule)),
    createdAt: approval.createdAt,
  }));
  if (json) return printJson({ approvals: rows });
  print(
    formatTable(rows.map(({ id, project, scope, covers }) => [id, project, scope, covers])) || 'Nothing is remembered.',
  );
}

async function revoke(ids: readonly string[], { all }: { all?: boolean }): Promise<void> {
  const { listApprovals, revokeApproval } = await import('../../approvals/store.ts');
  if (!all && ids.length === 0) throw new Error('Name an approval from `paqad approvals`, or pass --all.');
  const known = listApprovals();
  const unknown = ids.find((id) => !known.some((approval) => approval.id === id));
  if (unknown) throw new Error(`No approval has the id "${unknown}". \`paqad approvals\` lists them.`);
  const chosen = known.filter(({ id }) => all || ids.includes(id));
  chosen.forEach(revokeApproval);
  print(`Revoked ${chosen.length}.`);
}
