import { join } from 'node:path';
import type { Project } from '../project/project.ts';
import { statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';
import { HOUR_MS, takeTurn } from '../upkeep/stamp.ts';

/** Written by `onboard` and `join`, and ignored by git. */
const HOOK_RECORDS = ['.claude', '.codex', '.gemini'].map((folder) => `${folder}/settings.hooks.json`);

/** The arguments of the update that this session start is to run in the background, if any. */
export function findDueUpdate(project: Project): string[] | undefined {
  const { auto_update, update_package, version_check_interval_hours } = project.settings;
  if (!auto_update || project.enforcement === 'off') return undefined;
  const jobs = [
    ...(update_package && takeTurn('release', version_check_interval_hours * HOUR_MS) ? ['release'] : []),
    ...(project.onboarded && takeRefresh(project.root) ? ['files'] : []),
  ];
  return jobs.length > 0 ? ['update', '--silent', '--project-root', project.root, '--background', ...jobs] : undefined;
}

/** True once after each upgrade, in a checkout that this user set up before it. */
function takeRefresh(root: string): boolean {
  const upgradedAt = statIfExists(statePath('current'))?.mtimeMs;
  if (upgradedAt === undefined || !takeTurn(`files-${shortHash(`${upgradedAt} ${root}`)}`, Infinity)) return false;
  return HOOK_RECORDS.some((record) => (statIfExists(join(root, record))?.mtimeMs ?? Infinity) < upgradedAt);
}
