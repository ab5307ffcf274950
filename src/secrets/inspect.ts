import { join } from 'node:path';
import { shortenList } from '../guard/scene.ts';
import { plural } from '../text/format.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import type { InspectedChange, InspectedFile } from '../verify/inspection.ts';
import type { VerdictItem } from '../verify/verdict.ts';
import { describeSecret, maskFoundSecrets } from './find.ts';
import { readScannable } from './read-file.ts';
import { describeUnscanned, scanFiles, type ScannedFile } from './scan-files.ts';

const REMEDY =
  'Take it out, and read it from the environment or an ignored file. If it was committed, tell the user to revoke it.';

/** The secrets that a change adds, and the security findings of its review. */
export async function inspectSecrets({ project, files, change }: InspectedChange): Promise<VerdictItem[]> {
  const level = project.settings.escalate_security_findings;
  const status = level === 'warn' ? 'warn' : 'fail';
  const present = files.filter((file) => file.status !== 'deleted');
  const scan = await scanFiles(present.map((file) => toScanned(project.root, file)));
  const [found, unscanned] = [scan.secrets.map(describeSecret), describeUnscanned(scan)];
  const items: VerdictItem[] = [];
  if (found.length > 0) {
    items.push({
      kind: 'finding',
      name: 'secrets',
      status,
      cause: found.length === 1 ? found[0] : `${plural(found.length, 'secret')} added`,
      output: [...shortenList(found), REMEDY].join('\n'),
      files: [...new Set(scan.secrets.map(({ path }) => path))],
      // Under `require_approval` it is for a person to say.
      fixable: level === 'block',
    });
  } else if (present.length > 0) {
    const cause = unscanned.length > 0 ? `not scanned: ${shortenList(unscanned).join(', ')}` : undefined;
    items.push({ kind: 'finding', name: 'secrets', status: cause ? 'warn' : 'pass', cause });
  }
  const reported = change?.stages.review.report?.security ?? [];
  if (reported.length > 0) {
    const output = maskSecrets(await maskFoundSecrets(reported.join('\n')));
    const cause = `the review reports ${plural(reported.length, 'finding')}: ${output.split('\n')[0]}`;
    items.push({ kind: 'finding', name: 'security', status, cause, output });
  }
  return items;
}

function toScanned(root: string, file: InspectedFile): ScannedFile {
  return {
    path: file.path,
    async read() {
      // A snapshot gives no text for a large file, or one in UTF-16.
      const text = await file.readAfter();
      return text === undefined ? readScannable(join(root, file.path)) : { text };
    },
    readBefore: async () => (await file.readBefore()) ?? '',
  };
}
