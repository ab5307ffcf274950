import { basename, dirname, join, resolve } from 'node:path';
import { realPath } from '../project/checkout.ts';
import type { Effect, Invocation, Selection } from '../shell/analysis.ts';
import { parseOptions } from '../shell/options.ts';
import { listFolder, statIfExists, unlessUnreadable } from '../state/files.ts';
import { describeChange, isNewPacket, type Breach } from './breach.ts';
import { isWithin, listUserPlaces, PROJECT_PLACES, type Place } from './places.ts';
import { placesIn } from './reach.ts';
import type { ShellCall } from './shell-rules.ts';

/** Writes, deletions, moves and links that reach a protected place. */
export function findProtectedWrites(call: ShellCall): Breach[] {
  const { root } = call.context.project;
  const writes = call.shell.effects.flatMap((effect) => {
    const place = findWritten(call, effect);
    return place ? describeChange(root, place, effect.range, effect.kind === 'unknown' ? 'may change' : 'changes') : [];
  });
  const links = call.shell.invocations.flatMap((run) =>
    listLinked(run).flatMap((path) => {
      const place = call.findReached(path);
      return place ? describeChange(root, place, run.range, 'makes a link to') : [];
    }),
  );
  return [...writes, ...links];
}

function findWritten(call: ShellCall, effect: Effect): Place | undefined {
  const { shell, findReached } = call;
  if (effect.kind === 'delete') return findReached(effect.path, effect.recursive || effect.movedTo !== undefined);
  if (effect.kind === 'write') {
    const place = findReached(effect.path) ?? unlessUnreadable(() => findBrought(call, effect.path, effect.source));
    return place && !isNewPacket(place) ? place : undefined;
  }
  if (effect.kind !== 'unknown' || !effect.target) return undefined;
  const { within, selection } = effect.target;
  if (selection) return unlessUnreadable(() => findSelected(call, selection));
  const isGit = shell.invocations[effect.invocation ?? -1]?.program === 'git';
  return within === undefined || isGit ? undefined : findReached(within);
}

/** A folder that is copied or moved into place brings its own settings with it. */
function findBrought({ findReached }: ShellCall, path: string, source: string | undefined): Place | undefined {
  if (source === undefined || !statIfExists(source)?.isDirectory()) return undefined;
  return PROJECT_PLACES.filter((place) => statIfExists(join(source, place.path)) && statIfExists(path))
    .map((place) => findReached(join(path, place.path)))
    .find(Boolean);
}

/** `find -delete` and its kin: whether a name that it looks for is that of a protected file. */
function findSelected({ context, findReached }: ShellCall, { roots, names, filters }: Selection): Place | undefined {
  const started = roots.map((root) => findReached(root)).find(Boolean);
  if (started) return started;
  if (filters.includes('-empty')) return undefined;
  const patterns = names?.map(toNamePattern);
  const isPicked = (path: string): boolean => patterns?.some((pattern) => pattern.test(basename(path))) ?? true;
  const listBelow = (path: string, depth = 2): string[] =>
    depth > 0 && statIfExists(path)?.isDirectory()
      ? [path, ...listFolder(path).flatMap((name) => listBelow(join(path, name), depth - 1))]
      : [path];
  return [...placesIn(context.project.root), ...listUserPlaces()]
    .filter(({ path }) => roots.some((root) => isWithin(realPath(root), path)) && statIfExists(path))
    .filter(({ path }) => isPicked(dirname(path)) || listBelow(path).some(isPicked))
    .map(({ path }) => findReached(path))
    .find(Boolean);
}

/** A set in brackets stands for any character, which can only match too much. */
function toNamePattern(glob: string): RegExp {
  const source = glob.replace(/\[[^\]]+\]|\*+|[^\w]/g, (part) =>
    part.startsWith('*') ? '.*' : part.length > 1 || part === '?' ? '.' : `\\${part}`,
  );
  return new RegExp(`^${source}$`, 'i');
}

/** A link made now could be written through later in the same line, where nothing can follow it yet. */
function listLinked({ program, args, cwd }: Invocation): string[] {
  if (cwd === undefined || !['ln', 'link', 'cp'].includes(program)) return [];
  const { operands, has } = parseOptions(args, { valued: '-t --target-directory -S --suffix' });
  if (program === 'cp' && !has('-l --link -s --symbolic-link')) return [];
  const folders = [cwd, dirname(resolve(cwd, operands.at(-1) ?? '.'))];
  return operands.flatMap((operand) => folders.map((folder) => resolve(folder, operand)));
}
