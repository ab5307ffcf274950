import { describeInstall } from '../setup/describe-setup.ts';
import type { ManagedFile } from './file-plan.ts';
import type { ProjectReport } from './onboard.ts';
import { PROVIDERS } from './providers.ts';
import { countItems } from './review-commands.ts';

export function describeProject(report: ProjectReport): string {
  const { root, dryRun, providers, files, install, notes, approved, unapproved } = report;
  const mustCommit = files.some(
    ({ git, change }) => git === 'tracked' && change !== 'unchanged' && change !== 'failed',
  );
  const hasFailed = files.some(({ change }) => change === 'failed');
  const paragraphs = [
    `${root}, for ${providers.map((id) => PROVIDERS[id].title).join(', ') || 'no tool'}${dryRun ? ' (dry run)' : ''}:\n${describeFiles(files) || '  Every file is up to date.'}`,
    install && describeInstall(install),
    notes.join('\n'),
    approved.length > 0 && `Approved ${countItems(approved)} on this machine.`,
    !dryRun &&
      unapproved.length > 0 &&
      `Not approved, so paqad will not run them: ${countItems(unapproved)}.\nTo approve, run \`paqad join\` in a terminal, or \`paqad join --yes\`, or answer the card in \`paqad tui\`.`,
    hasFailed && 'Set-up is not complete. Fix the files marked "failed", then run this command again.',
    !dryRun &&
      !hasFailed &&
      mustCommit &&
      'Commit the files that are not ignored. Each teammate then runs `paqad join` once.',
    dryRun && 'This was a dry run, and nothing was written. A real one also runs `paqad install` for these tools.',
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

export function describeRemoval(root: string, files: readonly ManagedFile[]): string {
  if (files.length === 0) return `Found nothing to remove in ${root}`;
  return `${root}:\n${describeFiles(files)}\n\nThe ledger, decisions, config, profile and rules are kept.`;
}

function describeFiles(files: readonly ManagedFile[]): string {
  return files
    .filter(({ change }) => change !== 'unchanged')
    .map(({ path, git, change, fault }) => {
      const remark = fault ? ` was left as it is: ${fault}` : git === 'ignored' ? ' (ignored by git)' : '';
      return `  ${change.padEnd(7)}  ${path}${remark}`;
    })
    .join('\n');
}

/** For JSON. The content stays out, as a settings file may hold secrets. */
export function summarizeFile({ path, git, change, fault }: ManagedFile): Omit<ManagedFile, 'content'> {
  return { path, git, change, fault };
}
