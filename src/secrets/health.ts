import { join } from 'node:path';
import { findCheckout } from '../project/checkout.ts';
import { plural } from '../text/format.ts';
import { describeSecret, type Secret } from './find.ts';
import { listCheckoutFiles } from './list-files.ts';
import { readScannable } from './read-file.ts';
import { describeUnscanned, scanFiles, type Scan } from './scan-files.ts';

export type HealthReport = {
  readonly root: string;
  readonly scanned: number;
  readonly findings: readonly Secret[];
  readonly skipped: Scan['skipped'];
};

/** Scans the whole checkout that holds a folder. */
export async function checkHealth(
  folder: string,
  onProgress: (done: number, total: number) => void,
): Promise<HealthReport> {
  const checkout = findCheckout(folder);
  const { root } = checkout;
  if (!checkout.git && !checkout.onboarded) throw new Error(`${root} is not in a git repository, nor onboarded.`);
  const paths = (await listCheckoutFiles(checkout)).sort();
  const files = paths.map((path) => ({ path, read: () => readScannable(join(root, path)) }));
  const { secrets, skipped } = await scanFiles(files, (done) => onProgress(done, files.length));
  return { root, scanned: files.length - skipped.length, findings: secrets, skipped };
}

export function describeHealth({ scanned, findings, skipped }: HealthReport): string {
  const unscanned = describeUnscanned({ secrets: findings, skipped });
  const binaries = skipped.length - unscanned.length;
  const found = findings.length === 0 ? 'No secrets' : plural(findings.length, 'secret');
  return [
    ...findings.map(describeSecret),
    ...unscanned.map((file) => `Skipped ${file}`),
    ...(binaries > 0 ? [`Skipped ${plural(binaries, 'binary file')}`] : []),
    `${found} found in ${plural(scanned, 'file')}.`,
    ...(findings.length > 0 ? ['Revoke any that were committed: deleting one leaves it in the history.'] : []),
  ].join('\n');
}
