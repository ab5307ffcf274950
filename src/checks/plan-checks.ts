import picomatch from 'picomatch';
import { PROFILE_FILE } from '../project/own-folder.ts';
import type { Project } from '../project/project.ts';
import { errorMessage } from '../text/format.ts';
import { isApproved, toRunnable } from '../trust/approved.ts';
import { readChecks, type ProjectCheck } from '../trust/profile.ts';
import { describeFinding, type VerdictItem } from '../verify/verdict.ts';
import { maskSecrets } from '../text/mask-secrets.ts';

/** One with a `command` is to be run. The item's own copy of it is masked. */
export type PlannedCheck = { readonly item: VerdictItem; readonly command?: string };

/** A check with paths applies when a changed or uncommitted file matches. With nothing changed, every check does. */
export async function planChecks(
  project: Project,
  changed: readonly string[],
  listUncommitted: () => Promise<string[]>,
  isCi: boolean,
): Promise<PlannedCheck[]> {
  const giveUp = (cause: string): PlannedCheck[] => [{ item: describeFinding('checks', 'inconclusive', cause) }];
  let checks: ProjectCheck[];
  try {
    checks = readChecks(project.root);
  } catch (error) {
    return giveUp(errorMessage(error));
  }
  if (checks.length === 0) return giveUp(`no check commands are set in ${PROFILE_FILE}`);
  const paths = checks.some((check) => check.paths) ? [...changed, ...(await listUncommitted())] : changed;
  const applying = checks.filter((check) => !check.paths || changed.length === 0 || coversAny(check.paths, paths));
  if (applying.length === 0) return giveUp('no check covers the changed files');
  return applying.map((check) => {
    const item = { kind: 'check', name: check.name, command: maskSecrets(check.command) } as const;
    if (isCi || isApproved(project, toRunnable(check)))
      return { item: { ...item, status: 'queued' }, command: check.command };
    const cause = 'not run: the user has not approved this command. They can on the dashboard, or with `paqad join`';
    return { item: { ...item, status: 'inconclusive', cause } };
  });
}

/** A plain folder name covers what it holds, and a glob that starts with `!` takes files out. */
function coversAny(globs: readonly string[], paths: readonly string[]): boolean {
  const widen = (glob: string): string[] => {
    const bare = glob.replace(/^!?(?:\.?\/)?|\/$/g, '');
    return bare === '' || bare === '.' ? ['**'] : [bare, `${bare}/**`];
  };
  const wanted = globs.filter((glob) => !glob.startsWith('!')).flatMap(widen);
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap(widen);
  const matches = picomatch(wanted.length > 0 ? wanted : '**', { dot: true, ignore });
  return paths.some((path) => matches(path));
}
