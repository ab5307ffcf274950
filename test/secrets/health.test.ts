import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/secrets/read-file.ts';
import { createWorld, paqadCommand, Terminal } from '../support/index.ts';
import { TOKEN } from './fakes.ts';

test('health run scans tracked and unignored files from any folder, and says what it skipped', async () => {
  const shop = createWorld().project('shop', { '.gitignore': '.env\n', 'src/a.js': `\n${TOKEN}`, gone: '' });
  shop.write({ '.env': TOKEN, 'logo.png': `\0${TOKEN}`, 'dump.txt': 'a'.repeat(MAX_FILE_BYTES + 1) });
  shop.remove('gone');
  writeFileSync(shop.path('wide.txt'), `\uFEFF${TOKEN}`, 'utf16le');
  const { exitCode, stdout, stderr } = await shop.subfolder('src').paqad(['health', 'run', '--json']);
  expect([exitCode, stderr]).toEqual([1, '']);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [
      { path: 'src/a.js', line: 2, kind: 'GitHub Token', masked: 'ghp_****' },
      { path: 'wide.txt', line: 1 },
    ],
    skipped: [
      { path: 'dump.txt', cause: 'over 10 MB' },
      { path: 'logo.png', cause: 'binary' },
    ],
  });
  expect(stdout).not.toContain(TOKEN.slice(4));
});

test('on a terminal it shows progress, and clears it for the result', async () => {
  const shop = createWorld().project();
  const terminal = new Terminal(shop.world, paqadCommand('health', 'run'), { cwd: shop.root });
  await terminal.waitFor('No secrets found in 1 file.');
  expect(terminal.screen()).not.toContain('Scanning');
  expect((await shop.paqad(['health', 'run'])).exitCode).toBe(0);
});

test('outside a repository it says so', async () => {
  const { exitCode, stderr } = await createWorld().paqad(['health', 'run']);
  expect(exitCode).not.toBe(0);
  expect(stderr).toContain('is not in a git repository');
});
