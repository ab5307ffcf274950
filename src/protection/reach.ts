import { dirname } from 'node:path';
import type { HookContext } from '../hook/context.ts';
import { realPath } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import { statIfExists, unlessUnreadable } from '../state/files.ts';
import {
  findProjectPlace,
  foldPath,
  isWithin,
  listUserPlaces,
  PROJECT_PLACES,
  statePlace,
  type Place,
} from './places.ts';
import { joinPath } from '../state/join-path.ts';

/** Folders that exist to hold protected files, so that whatever is put in their place may bring some. */
const OWN_FOLDER = /\/(?:\.paqad(?:\/scripts)?|\.claude|\.codex|\.gemini)$/;

/** Which protected place a change to a path reaches. With `whole`, all that a folder holds is changed with it. */
export type FindReached = (path: string, whole?: boolean) => Place | undefined;

/** The place that it gives has the absolute path of what would change. */
export function createReachFinder(context: HookContext, guardsState: boolean): FindReached {
  const { project } = context;
  const userPlaces = withLinkTargets(isProtecting(project) ? listUserPlaces() : guardsState ? [statePlace()] : []);
  const projectPlaces = new Map<string, Place[]>();
  const placesAt = ({ root }: Project): Place[] => {
    if (!projectPlaces.has(root)) projectPlaces.set(root, withLinkTargets(placesIn(root)));
    return projectPlaces.get(root) ?? [];
  };

  return (given, whole = false) => {
    const path = unlessUnreadable(() => realPath(given)) ?? given;
    const projects = [...new Set([project, findProject(context, dirname(path))])].filter(isProtecting);
    const places = [...userPlaces, ...projects.flatMap(placesAt)];
    const inside =
      places.find((place) => isWithin(place.path, path) || isWithin(place.path, given)) ??
      (projects.length > 0 ? (findProjectPlace(path) ?? findProjectPlace(given)) : undefined) ??
      findHardLinked(path, places);
    if (inside) return { path, holds: inside.holds };

    const isOwnFolder = projects.length > 0 && [path, given].some((spelling) => OWN_FOLDER.test(foldPath(spelling)));
    if (isOwnFolder) return { path, holds: 'settings of paqad or of an agent' };
    return whole ? places.find((place) => isWithin(path, place.path) && exists(place.path)) : undefined;
  };
}

export function isProtecting({ enforcement }: Project): boolean {
  return enforcement === 'full' || enforcement === 'guard';
}

/** The project that holds a folder, or the agent's own when the folder cannot be looked at. */
export function findProject(context: HookContext, folder: string): Project {
  return unlessUnreadable(() => context.projectAt(folder)) ?? context.project;
}

export function placesIn(root: string): Place[] {
  return PROJECT_PLACES.map(({ path, holds }) => ({ path: joinPath(root, path), holds }));
}

function exists(path: string): boolean {
  return unlessUnreadable(() => statIfExists(path)) !== undefined;
}

/** Settings are often links into a repository of dotfiles. */
function withLinkTargets(places: readonly Place[]): Place[] {
  return places.flatMap((place) => {
    const path = exists(place.path) ? realPath(place.path) : place.path;
    return path === place.path ? [place] : [place, { ...place, path }];
  });
}

function findHardLinked(path: string, places: readonly Place[]): Place | undefined {
  const file = exists(path) ? statIfExists(path) : undefined;
  if (!file?.isFile() || file.nlink === 1) return undefined;
  return places.find((place) => {
    const other = unlessUnreadable(() => statIfExists(place.path));
    return other?.ino === file.ino && other.dev === file.dev;
  });
}
