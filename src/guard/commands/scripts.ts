import { dirname, join, resolve } from 'node:path';
import { quoteWord } from '../../entry/paqad-command.ts';
import { parseOptions } from '../../shell/options.ts';
import { listFolder, readText } from '../../state/files.ts';
import type { Hit, Scene } from '../scene.ts';
import { RESET_SCRIPT_NAME } from './frameworks.ts';
import { readRecipe } from './recipes.ts';

export const RESET_SCRIPT: Hit = {
  rule: 'framework.reset-script',
  reason: 'Runs a script that is named for resetting a database',
};

const FOLDER_OPTIONS = '--prefix -C --dir --cwd --directory --working-dir';
const PACKAGE_OPTIONS = '-w --workspace -F --filter';
const NPM_SHORTHANDS = /^(?:test|start|stop|restart)$/;

type Script = { readonly name: string; readonly folder?: string; readonly bodies: readonly string[] };

/** Follows `npm run`, `make` and their kin into the scripts that they run. */
export async function judgeScripts({ invocation, judgeNested }: Scene): Promise<Hit[]> {
  const { program, args, cwd } = invocation;
  if (!/^(?:npm|pnpm|yarn|bun|composer|make|just|task|turbo)$/.test(program)) return [];
  const isTaskRunner = /^(?:make|just|task)$/.test(program);
  const options = parseOptions(args, {
    valued: `${FOLDER_OPTIONS} ${isTaskRunner ? '-f --file' : program === 'pnpm' ? '-F --filter' : PACKAGE_OPTIONS}`,
  });
  if (options.has(isTaskRunner ? '-n --dry-run --just-print --help --show' : '--help -h')) return [];
  const folder = cwd && resolve(cwd, options.value(FOLDER_OPTIONS) ?? '.');
  const scripts = isTaskRunner
    ? options.operands.map((name) => ({
        name,
        folder,
        bodies:
          program === 'make' && folder
            ? readRecipe(resolve(folder, options.value('-f --file') ?? 'Makefile'), name)
            : [],
      }))
    : findPackageScripts(program, options.operands, folder, options.value(PACKAGE_OPTIONS));

  const hits: Hit[] = [];
  for (const { name, folder: at, bodies } of scripts) {
    const found: Hit[] = [];
    for (const body of bodies) found.push(...(await judgeNested(body, at)));
    const onlyPrints = bodies.length > 0 && bodies.every((body) => /^echo [^&|;]*$/.test(body));
    if (found.length === 0 && RESET_SCRIPT_NAME.test(name) && !onlyPrints) hits.push(RESET_SCRIPT);
    hits.push(...found.map((hit) => ({ ...hit, details: [`in the script ${name}`, ...(hit.details ?? [])] })));
  }
  return hits;
}

function findPackageScripts(
  program: string,
  operands: readonly string[],
  folder: string | undefined,
  member?: string,
): Script[] {
  if (program === 'yarn' && operands[0] === 'workspace')
    return findPackageScripts(program, operands.slice(2), folder, operands[1]);
  const saysRun = /^run(?:-script)?$/.test(operands[0] ?? '');
  const [name, ...extra] = operands.slice(saysRun ? 1 : 0);
  if (name === undefined || (program === 'npm' && !saysRun && !NPM_SHORTHANDS.test(name))) return [];
  const manifest = program === 'composer' ? 'composer.json' : 'package.json';
  const home = folder && findManifestFolder(member === undefined ? folder : findMember(folder, member), manifest);
  const scripts = home ? (readManifest(join(home, manifest)).scripts ?? {}) : {};
  const read = (key: string): string[] =>
    [scripts[key]]
      .flat()
      .filter((body) => typeof body === 'string')
      .map((body) => body.replace(/^@/, ''));
  const main = read(name).map((body) => [body, ...extra.map(quoteWord)].join(' '));
  return [
    { name, folder: home, bodies: main.length > 0 ? [...read(`pre${name}`), ...main, ...read(`post${name}`)] : [] },
  ];
}

/** A workspace is named by its folder or by its package. */
function findMember(folder: string, member: string): string {
  const members = ['packages', 'apps', 'services'].flatMap((group) =>
    listFolder(join(folder, group)).map((name) => join(folder, group, name)),
  );
  return members.find((path) => readManifest(join(path, 'package.json')).name === member) ?? resolve(folder, member);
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
