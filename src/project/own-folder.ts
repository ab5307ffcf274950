import { joinPath } from '../state/join-path.ts';
import { pathInside, realPath } from './checkout.ts';

export const PROFILE_FILE = '.paqad/project-profile.yaml';
export const RULE_SCRIPTS_FOLDER = '.paqad/scripts/rules';

/** A cloned repository could hold a link that leads paqad's writes to any of the user's files. */
export function requireInsideOwnFolder(root: string, path: string): void {
  if (pathInside(joinPath(root, '.paqad'), realPath(path)) === undefined) throw describeOutwardLink(path);
}

export function describeOutwardLink(path: string): Error {
  return new Error(`${path} is a link to a place outside .paqad. Remove the link.`);
}
