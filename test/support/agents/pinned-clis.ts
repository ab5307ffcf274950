import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

export const PINNED_CLIS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.4',
  '@google/gemini-cli': '0.72.0',
  'cc-safety-net': '2.4.5',
};

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'paqad-test-clis');
const FOLDER = join(CACHE, Object.values(PINNED_CLIS).join('_'));

export function findCli(name: 'claude' | 'codex' | 'gemini' | 'cc-safety-net'): string {
  if (!existsSync(FOLDER)) throw new Error('The pinned CLIs are missing: "npm run test:hosts" installs them.');
  return join(FOLDER, 'node_modules/.bin', name);
}

/** Installs beside the final folder and then renames, so that an install cut short is never taken for a whole one. */
export async function installPinnedClis(): Promise<void> {
  if (existsSync(FOLDER)) return;
  console.log(`Installing the pinned agent CLIs into ${FOLDER}`);
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${FOLDER}.draft-`);
  try {
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies: PINNED_CLIS }));
    await execa('npm', ['install', '--prefix', draft, '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: draft });
    // The one install script that is needed: it puts Claude Code's native program in place.
    await execa('node', ['-e', "require('./install.cjs')"], {
      cwd: join(draft, 'node_modules/@anthropic-ai/claude-code'),
    });
    if (!existsSync(FOLDER)) renameSync(draft, FOLDER);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
