import { binPath, launcherPath } from '../../setup/self.ts';
import { applyRule } from './apply-rule.ts';
import type { ProgramTable, Run } from './program.ts';

export const PAQAD: ProgramTable = { 'paqad paqad.cjs': runPaqad };

/** These report, or write only paqad's own records. The gates tell an agent to run them, so must never stop them. */
const HARMLESS =
  'status log explain doctor help ask load stage rules.load decision.create decision.wait decision.list config.effective approvals.list health.run';

export function runPaqad(run: Run): void {
  const listsApprovals = run.args[0]?.text === 'approvals' && run.args.slice(1).every(({ text }) => text === '--json');
  // Only `doctor` has an option that changes things.
  const args = run.args.map((word) => ({ ...word, isOperand: run.args[0]?.text !== 'doctor' }));
  if (!listsApprovals) applyRule({ ...run, args }, { reports: HARMLESS, unsafe: '--fix' });
}

/** Whether a path is this installation's own, and not some other file of that name. */
export function isInstalledPaqad(path: string): boolean {
  return path.includes('paqad') && (path === launcherPath() || isPaqadScript(path));
}

export function isPaqadScript(path: string | undefined): boolean {
  return path === binPath();
}
