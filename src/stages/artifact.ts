import { resolve } from 'node:path';
import { isHostPlanFile } from '../hosts/plan-files.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import { readText, statIfExists } from '../state/files.ts';

const MAX_ARTIFACT_MB = 1;

export type Artifact = { readonly path: string; readonly text: string };

/** Only from the project, since the command runs without a permission prompt and copies the text into the ledger. */
export function readArtifact(root: string, folder: string, given: string): Artifact {
  const absolute = resolve(folder, given);
  const path = isHostPlanFile(absolute) ? absolute : pathInside(root, realPath(absolute));
  const fail = (cause: string): never => {
    throw new Error(`The artifact ${given} ${cause}.`);
  };
  if (path === undefined) return fail(`is outside ${root}`);
  const stats = statIfExists(absolute) ?? fail('does not exist');
  if (!stats.isFile()) fail('is not a file');
  if (stats.size > MAX_ARTIFACT_MB * 2 ** 20) fail(`is larger than the limit of ${MAX_ARTIFACT_MB} MB`);
  const text = readText(absolute)?.replaceAll('\r\n', '\n').trim() || fail('is empty');
  return text.includes('\0') ? fail('is not UTF-8 text') : { path, text };
}
