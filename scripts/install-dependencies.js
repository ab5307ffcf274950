// Lets `npm start` and `npm test` work in a fresh clone. Plain JavaScript, because nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { dependencies, devDependencies } = readJson('package.json');
const { packages } = readJson('package-lock.json');

const isInstalled = (name) =>
  existsSync(`node_modules/${name}/package.json`) &&
  readJson(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`]?.version;

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // The flags undo what an outer `npm install --global` or `npm pack --dry-run` passes down in the environment.
  const command =
    'npm ci --include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
