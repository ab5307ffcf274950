import { lstatSync, readFileSync, statSync } from 'node:fs';
import { findSetupRoot } from '../project/checkout.ts';
import { listFolder } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';
import { ANY_KEY, parseAssignments, unquote, type Assignment, type Layer } from './parse.ts';
import { homeFolder } from '../state/paths.ts';
import { joinPath } from '../state/join-path.ts';

export const TEAM_FOLDER = '.paqad/configs';
export const LOCAL_FILE = '.paqad/.config';

const MAX_FILE_KB = 64;
/** Editors and merge tools name their copies by adding to a name: `.config.policy.orig`, `.config.policy~`. */
const TEAM_FILE = /^\.config\.[\w-]+$/;
const LEFTOVER = /[._-](?:orig|rej|bak|backup|old|copy|save|tmp|sw[op]|(?:backup|base|local|remote)_\d+)\d*$/i;

export function userConfigPath(): string {
  return joinPath(homeFolder(), '.config/paqad/config');
}

/**
 * Lowest precedence first. Without a root, only what applies outside an onboarded project. Files in the team's folder
 * that look like copies are not read, and are added to `leftovers`.
 */
export function readAssignments(
  root: string | undefined,
  env: NodeJS.ProcessEnv,
  leftovers: string[] = [],
): Assignment[] {
  const projectFiles =
    root === undefined
      ? []
      : [
          ...readTeamFiles(findSetupRoot(root), leftovers),
          ...readFile('local', joinPath(root, LOCAL_FILE), LOCAL_FILE),
        ];
  return [...readFile('user', userConfigPath()), ...projectFiles, ...readVariables(env)];
}

/** The variables that hold settings. */
export function listVariables(env: NodeJS.ProcessEnv): string[] {
  return Object.keys(env).filter((name) => name.startsWith('PAQAD_') && name !== 'PAQAD_SOCKET' && env[name]);
}

/** Nothing when there is no such file. Throws unless it is a small file of text. */
export function readConfigFile(path: string): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  // A link in a cloned repository can lead to a device that never ends.
  const file = statSync(path);
  if (!file.isFile()) throw new Error('it is not a file');
  if (file.size > MAX_FILE_KB * 1024) throw new Error(`it is larger than ${MAX_FILE_KB} kB`);
  const content = readFileSync(path, 'utf8');
  if (content.includes('\0')) throw new Error('it is not UTF-8 text');
  return content;
}

function readTeamFiles(root: string, leftovers: string[]): Assignment[] {
  return orFault('team', TEAM_FOLDER, () =>
    listFolder(joinPath(root, TEAM_FOLDER))
      .filter((name) => name.startsWith('.config') && name !== '.config.example')
      .sort()
      .flatMap((name) => {
        const file = `${TEAM_FOLDER}/${name}`;
        if (TEAM_FILE.test(name) && !LEFTOVER.test(name)) return readFile('team', joinPath(root, file), file);
        leftovers.push(file);
        return [];
      }),
  );
}

function readFile(layer: Layer, path: string, name = path): Assignment[] {
  return orFault(layer, name, () => parseAssignments(layer, name, readConfigFile(path) ?? ''));
}

function orFault(layer: Layer, place: string, read: () => Assignment[]): Assignment[] {
  try {
    return read();
  } catch (error) {
    return [{ layer, place, key: ANY_KEY, text: '', fault: `cannot be read (${errorMessage(error)})` }];
  }
}

function readVariables(env: NodeJS.ProcessEnv): Assignment[] {
  return listVariables(env).map((name) => {
    const key = name === 'PAQAD_ENABLE' ? 'paqad_enable' : name.slice('PAQAD_'.length).toLowerCase();
    return { layer: 'env', place: name, key, text: unquote(env[name] ?? '') };
  });
}
