import { join } from 'node:path';
import { DECISIONS_FOLDER } from '../../decisions/folders.ts';
import { readRequest } from '../../entry/request.ts';
import { isProtectedPath, wasChangeApproved } from '../../protection/approved-changes.ts';
import { PROJECT_PLACES } from '../../protection/places.ts';
import { statIfExists } from '../../state/files.ts';
import { nameSome } from '../describe.ts';
import { listPaths } from '../freshness.ts';
import type { InspectedChange } from '../inspection.ts';
import { describeFinding, type ItemStatus, type VerdictItem } from '../verdict.ts';

/** Claude Code writes it by itself whenever the person allows something for good. */
const HOSTS_OWN = '.claude/settings.local.json';

/** Never the agent's to fix: putting such a file back needs a person as well. */
export function inspectProtectedFiles({ project: { root }, files, sessionKey, isCi }: InspectedChange): VerdictItem[] {
  const report = (status: ItemStatus, paths: readonly string[], cause: string): VerdictItem[] =>
    paths.length === 0
      ? []
      : [describeFinding('protected files', status, `${nameSome(paths)} ${cause}`, { files: paths })];
  const changed = listPaths(files).filter(isProtectedPath);
  if (isCi) {
    const settings = changed.filter((path) => !path.startsWith(`${DECISIONS_FOLDER}/`));
    return report('inconclusive', settings, 'changed, and CI cannot tell whether a person approved that');
  }
  const own = listPaths(files.filter(({ blame }) => blame === 'session'));
  const unapproved = [...new Set([...changed, ...listWrittenInTurn(root, sessionKey)])].filter(
    (path) => !wasChangeApproved(root, path),
  );
  return [
    ...report(
      'fail',
      unapproved.filter((path) => own.includes(path)),
      "changed without the user's approval",
    ),
    ...report(
      'inconclusive',
      unapproved.filter((path) => !own.includes(path)),
      'changed, and paqad cannot tell who did it',
    ),
  ];
}

/** Git ignores the local settings, so no snapshot shows a change to them. */
function listWrittenInTurn(root: string, sessionKey: string | undefined): string[] {
  const since = (sessionKey && readRequest(sessionKey)?.at) || Infinity;
  return PROJECT_PLACES.map(({ path }) => path).filter((path) => {
    const stats = path !== HOSTS_OWN && statIfExists(join(root, path));
    return stats && stats.isFile() && stats.mtimeMs > since;
  });
}
