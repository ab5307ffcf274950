import { dirname, join, resolve } from 'node:path';
import { quoteWord } from '../../entry/paqad-command.ts';
import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import { listFolder, readText } from '../../state/files.ts';

/** `bodies` is empty where the script cannot be read. */
export type Script = { readonly name: string; readonly folder?: string; readonly bodies: readonly string[] };

const FOLDER_OPTIONS = '--prefix -C --dir --cwd --working-dir';
const NPM_SHORTHANDS = /^(?:test|start|stop|restart)$/;

/** The scripts that a package manager's command runs, in every workspace that it names. */
export function findPackageScripts({ program, args, cwd }: Invocation): Script[] {
  if (!/^(?:npm|pnpm|yarn|bun|composer|turbo)$/.test(program)) return [];
  const memberOptions = program === 'npm' ? '-w --workspace' : '-F --filter';
  const { has, value, operands } = parseOptions(args, {
    valued: `${FOLDER_OPTIONS} ${memberOptions}`,
    flags: '--workspaces',
  });
  const isYarnMember = program === 'yarn' && operands[0] === 'workspace';
  const words = operands.slice(isYarnMember ? 2 : 0);
  const saysRun = /^run(?:-script)?$/.test(words[0] ?? '');
  const [name, ...extra] = words.slice(saysRun ? 1 : 0);
  if (name === undefined || has('-h --help') || (program === 'npm' && !saysRun && !NPM_SHORTHANDS.test(name)))
    return [];

  const manifest = program === 'composer' ? 'composer.json' : 'package.json';
  const top = cwd && findManifestFolder(resolve(cwd, value(FOLDER_OPTIONS) ?? '.'), manifest);
  const member = isYarnMember ? operands[1] : value(memberOptions);
  const isForMembers =
    member !== undefined || program === 'turbo' || has('-r --recursive --workspaces') || args.includes('-ws');
  const folders = !top ? [] : isForMembers ? listMembers(top, member) : [top];
  const scripts = folders
    .map((folder) => ({ name, folder, bodies: readBodies(join(folder, manifest), name, extra) }))
    .filter(({ bodies }) => bodies.length > 0);
  return scripts.length > 0 ? scripts : [{ name, bodies: [] }];
}

function readBodies(manifest: string, name: string, extra: readonly string[]): string[] {
  const scripts = readManifest(manifest).scripts ?? {};
  const read = (key: string): string[] =>
    [scripts[key]].flat().flatMap((body) => (typeof body === 'string' ? body.replace(/^@/, '') : []));
  const main = read(name).map((body) => [body, ...extra.map(quoteWord)].join(' '));
  return main.length > 0 ? [...read(`pre${name}`), ...main, ...read(`post${name}`)] : [];
}

/** A workspace is named by its folder or by its package. A pattern may mean any of them. */
function listMembers(top: string, member = '*'): string[] {
  const all = ['packages', 'apps', 'services'].flatMap((group) =>
    listFolder(join(top, group)).map((name) => join(top, group, name)),
  );
  if (/\*|\.{3}/.test(member)) return all;
  return [all.find((path) => readManifest(join(path, 'package.json')).name === member) ?? resolve(top, member)];
}

function findManifestFolder(folder: string, manifest: string): string | undefined {
  if (readText(join(folder, manifest)) !== undefined) return folder;
  return dirname(folder) === folder ? undefined : findManifestFolder(dirname(folder), manifest);
}

/** A manifest that does not parse runs no script. */
function readManifest(path: string): { name?: unknown; scripts?: Record<string, unknown> } {
  try {
    return Object(JSON.parse(readText(path) ?? '{}'));
  } catch {
    return {};
  }
}
