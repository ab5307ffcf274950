import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { FRAMEWORK_TEXT, frameworkFilePath } from '../entry/framework-text.ts';
import { listFolder, readText, replaceFile, statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { composeLaunchers } from './launcher.ts';
import { binPath, VERSION } from './self.ts';

/** A held hook or an open dashboard goes on loading code from the copy that it started in. */
const KEEP_OLD_COPIES_MS = 30 * 24 * 3600 * 1000;

/** Makes the running build the one that the launcher starts. Returns whether anything had to change. */
export function installCopy(): boolean {
  const build = dirname(binPath());
  const files = new Map(listBuildFiles(build).map((file) => [file, readFileSync(join(build, file))]));
  const name = `${VERSION}-${fingerprint(files)}`;
  // File by file, which also mends a damaged copy under running hooks. Nothing starts a new copy before the switch.
  const written = [...files].filter(([file, content]) => writeIfChanged(statePath('copies', name, file), content));
  const previous = readCurrentCopy();
  if (previous !== name) switchCopy(name, previous);
  const launchers = Object.entries(composeLaunchers(process.platform, process.execPath)).filter(([file, script]) =>
    writeIfChanged(statePath('bin', file), Buffer.from(script), 0o700),
  );
  const frameworkChanged = writeIfChanged(frameworkFilePath(), Buffer.from(FRAMEWORK_TEXT));
  pruneCopies(name);
  return frameworkChanged || written.length > 0 || launchers.length > 0 || previous !== name;
}

/** The name, under `copies/`, of the copy that the launcher starts. */
export function readCurrentCopy(): string | undefined {
  return readText(statePath('current'))?.trim();
}

/** Returns whether there was anything to remove. */
export function removeCopies(): boolean {
  // The launcher goes first: without it, hooks exit quietly.
  const paths = [...['bin', 'current', 'copies'].map((name) => statePath(name)), frameworkFilePath()].filter((path) =>
    existsSync(path),
  );
  for (const path of paths) rmSync(path, { recursive: true, force: true });
  return paths.length > 0;
}

function fingerprint(files: ReadonlyMap<string, Buffer>): string {
  const hash = createHash('sha256');
  for (const [file, content] of files) hash.update(`${file}\0`).update(content);
  return hash.digest('hex').slice(0, 12);
}

/** Code caches are no part of a build: each copy grows its own. */
function listBuildFiles(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => !path.startsWith('cache') && statSync(join(folder, path)).isFile()).sort();
}

function writeIfChanged(path: string, content: Buffer, mode = 0o600): boolean {
  const saved = statIfExists(path);
  const hasMode = process.platform === 'win32' || ((saved?.mode ?? 0) & mode) === mode;
  if (saved && hasMode && readFileSync(path).equals(content)) return false;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, content, { mode });
  return true;
}

function switchCopy(name: string, previous: string | undefined): void {
  const retired = listFolder(statePath('copies')).find((candidate) => candidate === previous);
  if (retired) utimesSync(statePath('copies', retired), new Date(), new Date());
  replaceFile(statePath('current'), `${name}\n`);
}

/** A copy's modification time is when it stopped being the current one. */
function pruneCopies(current: string): void {
  for (const name of listFolder(statePath('copies'))) {
    const path = statePath('copies', name);
    const isOld = Date.now() - (statIfExists(path)?.mtimeMs ?? 0) > KEEP_OLD_COPIES_MS;
    if (name !== current && isOld) rmSync(path, { recursive: true, force: true });
  }
}
