import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CallFacts } from '../gates/facts.ts';
import type { HookContext } from '../hook/context.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import { readMode } from '../project/mode.ts';
import { keepsEvidence, type Project } from '../project/project.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { isLeftOut } from './store.ts';

/** A tool of an MCP server can write files, unless its name says that it only looks. */
const SERVER_TOOL = /^mcp_/;
const LOOKING_TOOL = /_(?:get|list|read|search|find|query|fetch|view|describe|show)(?:[_A-Z-]|$)/;

const CHECK =
  /^(?:(?:npm|pnpm|yarn|bun|cargo|go|make|dotnet|mvn|gradle|composer)(?: run)? (?:test|lint|typecheck|check|vet|clippy)|node --test|vitest|jest|mocha|pytest|phpunit|rspec|mypy|eslint|paqad(?:\.cjs)? (?:checks run|verify))(?: |$)/;
const REWRITES = / (?:-u|--(?:fix|write|update|snapshot-update))/;

const MAX_FOLDERS = 20;

export type Watch = { readonly project: Project; readonly named: readonly string[]; readonly opaque: boolean };

/** The checkouts that a call may change, with the files that it names in each. None for a call that only reads. */
export function planWatches(context: HookContext, { call, shell, writes }: CallFacts): Watch[] {
  const opaque = shell
    ? shell.unparsed !== undefined || shell.effects.some(({ kind }) => kind === 'unknown')
    : call.kind === 'unreadable' || (SERVER_TOOL.test(call.tool) && !LOOKING_TOOL.test(call.tool));
  if (!opaque && writes.length === 0) return [];
  // A command that removes or moves a link changes the link, not the file behind it.
  const paths = [
    ...writes.map(({ path }) => path),
    ...(shell?.effects ?? []).flatMap((effect) =>
      effect.kind === 'write' || effect.kind === 'delete'
        ? join(realPath(dirname(effect.path)), basename(effect.path))
        : [],
    ),
  ];
  const folders = opaque ? listFolders({ call, shell, writes }) : [];
  const projects = [
    context.project,
    ...writes.map(({ project }) => project),
    ...folders.map((folder) => context.projectAt(folder)),
  ];
  const watches = new Map<string, Watch>();
  for (const project of new Set(projects)) {
    if (!isWatched(project)) continue;
    const top = project.git?.topLevel ?? project.root;
    const named = [...new Set(paths.flatMap((path) => pathInside(top, path) ?? []))];
    const visible = named.filter((path) => !isLeftOut(path));
    if (opaque || visible.length > 0)
      watches.set(project.root, { project, named: visible, opaque: opaque && !onlyChecks(shell) });
  }
  return [...watches.values()];
}

/** Tests and linters run for long, and people edit meanwhile. They are watched, but not taken to be the author. */
function onlyChecks(shell: CallFacts['shell']): boolean {
  if (!shell || shell.unparsed) return false;
  return shell.effects.every(({ kind, invocation = -1 }) => {
    if (kind !== 'unknown') return true;
    const { program = '', args = [] } = shell.invocations[invocation] ?? {};
    const words = [program, ...args].join(' ');
    return CHECK.test(words) && !REWRITES.test(words);
  });
}

/** Where a program of unknown effect runs, and the absolute paths that it is given. */
function listFolders({ shell }: CallFacts): string[] {
  const within = (shell?.effects ?? []).flatMap((effect) => (effect.kind === 'unknown' && effect.target?.within) || []);
  const given = (shell?.invocations ?? []).flatMap(({ cwd, args }) => [
    ...(cwd ? [cwd] : []),
    ...args.filter((arg) => /^(?:\/|\.\.\/)[^\0\n]{1,200}$/.test(arg)).map((arg) => resolve(cwd ?? '/', arg)),
  ]);
  return [...new Set([...within, ...given])].slice(0, MAX_FOLDERS).filter((folder) => existsSync(folder));
}

/** Where paqad keeps no evidence, snapshots serve only the cards of step mode. */
function isWatched(project: Project): boolean {
  if (keepsEvidence(project)) return true;
  if (project.enforcement === 'off' || !project.git) return false;
  return mayBeListening(socketPath()) && readMode(project.root) === 'step';
}
