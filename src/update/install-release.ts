import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import greaterThan from 'semver/functions/gt.js';
import valid from 'semver/functions/valid.js';
import { VERSION } from '../setup/self.ts';
import { readText } from '../state/files.ts';
import { statePath } from '../state/paths.ts';

const NPM_TIMEOUT_MS = 10 * 60_000;

export type Release = { readonly version: string; readonly bin: string };

/** Installs the package's latest release with npm, if that is newer than this one. */
export async function installRelease(name: string): Promise<Release | undefined> {
  const answer = await runNpm('view', `${name}@latest`, 'version', '--prefer-online');
  const version = valid(answer);
  if (!version) throw new Error(`npm names no latest release of ${name}.`);
  if (!greaterThan(version, VERSION)) return undefined;
  if (!(await runNpm('view', `${name}@${version}`, 'bin.paqad')))
    throw new Error(`${name}@${version} has no paqad command, so it was not installed. Check update_package.`);
  // A release comes built, so it has nothing to run while it is installed.
  await runNpm('install', `${name}@${version}`, '--ignore-scripts', '--no-audit', '--no-fund');
  const folder = join(await runNpm('root'), name);
  const { bin } = JSON.parse(readText(join(folder, 'package.json')) ?? '') as { bin: string | { paqad: string } };
  return { version, bin: join(folder, typeof bin === 'string' ? bin : bin.paqad) };
}

/** Globally and outside the project, whose `.npmrc` could name another registry. */
async function runNpm(...args: readonly string[]): Promise<string> {
  mkdirSync(statePath(), { recursive: true, mode: 0o700 });
  const { stdout, stderr, failed, shortMessage } = await execa(
    'npm',
    [...args, '--global', '--json=false', '--loglevel=error'],
    {
      cwd: statePath(),
      stdin: 'ignore',
      timeout: NPM_TIMEOUT_MS,
      reject: false,
    },
  );
  if (failed)
    throw new Error(`npm ${args.slice(0, 2).join(' ')} failed: ${stderr.split('\n', 4).join('\n') || shortMessage}`);
  return stdout.trim();
}
