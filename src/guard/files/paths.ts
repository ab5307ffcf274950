import { displayPath, resolveParent } from '../../project/checkout.ts';
import { plural } from '../../text/format.ts';
import { keepUnrecoverable } from '../git/changes.ts';
import { shortenList, type Line, type Loss } from '../scene.ts';
import { findRepositories, listAtRisk } from './at-risk.ts';
import { findPlace, type Place } from './places.ts';

export type PathOptions = {
  /** Narrows the loss to some of the files. */
  readonly picks?: (path: string) => boolean;
  /** The path is the top of a checkout whose history stays. */
  readonly keepsRepository?: boolean;
  readonly verb?: string;
};

/** What is lost when these paths and all below them go. */
export async function judgePaths(
  line: Line,
  paths: readonly string[],
  { picks, keepsRepository, verb = 'Deletes' }: PathOptions = {},
): Promise<Loss | undefined> {
  const atRisk = new Set<string>();
  for (const path of new Set(paths.map(resolveParent))) {
    const place: Place = keepsRepository
      ? { kind: 'project', top: path, isRepository: true }
      : findPlace(path, line.root);
    if (place.kind === 'vital' || place.kind === 'outside') return { reason: `${verb} ${place.what}`, details: [path] };
    const repositories = place.kind === 'temporary' && !picks ? findRepositories(path) : [];
    if (repositories.length > 0) return { reason: `${verb} a whole checkout`, details: shortenList(repositories) };
    if (place.kind === 'project')
      for (const file of await listAtRisk(line, path, place.top, place.isRepository)) atRisk.add(file);
  }
  return describeFiles(line, [...atRisk].filter(picks ?? Boolean), verb);
}

export async function describeFiles(line: Line, files: readonly string[], verb: string): Promise<Loss | undefined> {
  const lost = await keepUnrecoverable(files, String, line.isRecoverable);
  if (lost.length === 0) return undefined;
  const details = shortenList(lost).map((path, index) => (path === lost[index] ? displayPath(line.root, path) : path));
  return { reason: `${verb} ${plural(lost.length, 'file')} that git cannot bring back`, details };
}
