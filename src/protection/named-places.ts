import { join } from 'node:path';
import { STATE_FOLDER } from '../state/paths.ts';
import type { Breach } from './breach.ts';
import { listOpaqueTexts } from './opaque-text.ts';
import { foldPath, listUserPlaces, PROJECT_PLACES, statePlace } from './places.ts';
import { findProject, isProtecting } from './reach.ts';
import type { ShellCall } from './shell-rules.ts';

/** What stands between the parts of a path in a script: `join('.paqad', 'configs')`, `Path(".claude") / "x"`. */
const JOINT = /["'`)]+\s*[,+/]\s*["'`]\/?|\/\.\/|\/{2,}/g;
const USER_NAMES = [STATE_FOLDER, '.config/paqad', '.claude.json', '.gemini/trustedfolders.json'];
const OWN_FOLDER = /(?<![\w)\]-])\.(?:paqad|claude|codex|gemini)\/?(?![\w/.-])/;

/** A script or an unknown program that names a protected place may do anything to it. */
export function findNamedPlaces(call: ShellCall): Breach[] {
  const { context, guardsState, findReached } = call;
  const { project } = context;
  return listOpaqueTexts(call).flatMap(({ text, range, run }) => {
    const cwd = run?.cwd ?? project.root;
    const protects = isProtecting(project) || isProtecting(findProject(context, cwd));
    if (!protects && !guardsState) return [];
    // The launcher is how an agent runs paqad where it is not on PATH, and the framework file is there to be read.
    const wording = foldPath(text)
      .replace(JOINT, '/')
      .replace(/\/paqad\/(?:bin\/paqad(?= )|framework\b)/g, '');
    const places = protects ? PROJECT_PLACES.filter(({ path }) => wording.includes(path)) : [];
    const userNames = protects
      ? [...USER_NAMES, ...listUserPlaces().map(({ path }) => path)]
      : [STATE_FOLDER, statePlace().path];
    const name =
      places[0]?.path ??
      userNames.find((path) => wording.includes(foldPath(path))) ??
      (protects ? OWN_FOLDER.exec(wording)?.[0] : undefined) ??
      (run && findReached(cwd)?.path);
    if (!name) return [];
    const reason = `This names ${name}, which only the user may change, and paqad cannot tell what it does there.`;
    return { reason, range, paths: places.map(({ path }) => join(findProject(context, cwd).root, path)) };
  });
}
