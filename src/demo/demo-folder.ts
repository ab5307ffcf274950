import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { TEAM_FOLDER } from '../config/sources.ts';
import { FRAMEWORK_FOLDER } from '../entry/framework-text.ts';
import { quoteWord } from '../entry/paqad-command.ts';
import { findCheckout, ONBOARDING_MARKER } from '../project/checkout.ts';
import { writeMode } from '../project/mode.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import { binPath } from '../setup/self.ts';
import { socketPath } from '../socket/address.ts';
import { withFolder } from '../state/files.ts';
import { homeFolder } from '../state/paths.ts';
import { approve, listRunnable } from '../trust/approved.ts';
import type { DemoProject } from './script.ts';

/** All that the agents inherit. `GIT_DIR`, `TMUX_PANE` or `CLAUDE_PID` would tie them to the person's real work. */
const INHERITED = ['HOME', 'USERPROFILE', 'LANG', 'SystemRoot', 'ComSpec', 'PATHEXT'];

/** Makes a new folder this process's home, for good. The journal, the modes and the socket all follow the home. */
export function enterDemoFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'paqad-demo-')));
  process.env.HOME = process.env.USERPROFILE = folder;
  delete process.env.PAQAD_SOCKET;
  process.chdir(folder);
  // The agents type `paqad`, which need not be installed.
  mkdirSync('bin');
  writeFileSync('bin/paqad', `#!/bin/sh\nexec node ${quoteWord(binPath())} "$@"\n`, { mode: 0o700 });
  writeFileSync('bin/paqad.cmd', `@node "${binPath()}" %*\r\n`);
  return folder;
}

export function removeDemoFolder(folder: string): void {
  // Windows cannot remove the current folder.
  process.chdir(dirname(folder));
  // Under a long path the socket has a folder of its own, elsewhere.
  const ownsSocket = process.platform !== 'win32' && process.env.HOME === folder && !process.env.PAQAD_SOCKET;
  for (const path of ownsSocket ? [dirname(socketPath()), folder] : [folder]) {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function listAgentEnv(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    // A version manager's `node` may not work from another home.
    PATH: [join(homeFolder(), 'bin'), dirname(process.execPath), process.env.PATH].join(delimiter),
    GIT_CONFIG_NOSYSTEM: '1',
  };
}

export async function createRepository(folder: string, project: DemoProject): Promise<void> {
  const { name, branch, mode, testCommand, files, uncommitted = {} } = project;
  const root = join(folder, name);
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) writeProjectFile(join(root, path), content);
  const git = execa({ cwd: root, env: listAgentEnv(), extendEnv: false });
  await git`git init`;
  await git`git checkout -b ${branch}`;
  if (testCommand) writeOnboarding(root, testCommand);
  await git`git add .`;
  await git`git -c user.name=Demo -c user.email=demo@example.com commit -m Start`;
  for (const [path, content] of Object.entries(uncommitted)) writeProjectFile(join(root, path), content);
  if (mode) writeMode(root, mode);
}

/** Only what the gates need: `paqad onboard` would also install hooks. */
function writeOnboarding(root: string, testCommand: string): void {
  writeProjectFile(join(root, ONBOARDING_MARKER), `${FRAMEWORK_FOLDER}\n`);
  writeProjectFile(join(root, PROFILE_FILE), `commands:\n  test: ${testCommand}\n`);
  writeProjectFile(join(root, '.paqad/.gitignore'), 'ledger/\ndecisions/pending/\n');
  writeProjectFile(join(root, TEAM_FOLDER, '.config.app'), 'auto_update=false\n');
  approve(findCheckout(root), listRunnable(root));
}

export function writeProjectFile(path: string, content: string): void {
  withFolder(path, () => writeFileSync(path, content));
}
