import { homedir } from 'node:os';
import { join } from 'node:path';
import { listFolder, readText } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';

export type Layer = 'user' | 'team' | 'local' | 'env';

/** One `key=value`, or with `fault` a line or file that could not be read as such. */
export type Assignment = {
  readonly layer: Layer;
  /** A file and line, or a variable's name. */
  readonly place: string;
  readonly key: string;
  readonly text: string;
  readonly fault?: string;
};

export const TEAM_FOLDER = '.paqad/configs';
export const LOCAL_FILE = '.paqad/.config';

export function userConfigPath(): string {
  return join(homedir(), '.config/paqad/config');
}

/** Lowest precedence first. Without a root, only what applies outside an onboarded project. */
export function readAssignments(root: string | undefined, env: NodeJS.ProcessEnv): Assignment[] {
  const projectFiles =
    root === undefined ? [] : [...readTeamFiles(root), ...readFile('local', join(root, LOCAL_FILE), LOCAL_FILE)];
  return [...readFile('user', userConfigPath()), ...projectFiles, ...readVariables(env)];
}

export function parseAssignments(layer: Layer, name: string, content: string): Assignment[] {
  return content.split(/\r\n?|\n/).flatMap((raw, index) => {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) return [];
    const place = `${name}:${index + 1}`;
    const [, key, value] = /^(?:export\s+)?([^\s=]+)\s*=(.*)$/.exec(line) ?? [];
    if (key !== undefined && value !== undefined)
      return [{ layer, place, key: key.toLowerCase(), text: unquote(value) }];
    return [{ layer, place, key: /^\w*/.exec(line)?.[0].toLowerCase() ?? '', text: line, fault: 'expected key=value' }];
  });
}

function unquote(value: string): string {
  return (/^\s*(["'])(.*?)\1\s*(?:#.*)?$/.exec(value)?.[2] ?? value.replace(/\s#.*/, '')).trim();
}

function readTeamFiles(root: string): Assignment[] {
  return orFault('team', TEAM_FOLDER, () =>
    listFolder(join(root, TEAM_FOLDER))
      .filter((name) => name.startsWith('.config.') && name !== '.config.example')
      .sort()
      .flatMap((name) => readFile('team', join(root, TEAM_FOLDER, name), `${TEAM_FOLDER}/${name}`)),
  );
}

function readFile(layer: Layer, path: string, name = path): Assignment[] {
  return orFault(layer, name, () => parseAssignments(layer, name, readText(path) ?? ''));
}

/** The key `*` stands for whatever the file may have held. */
function orFault(layer: Layer, place: string, read: () => Assignment[]): Assignment[] {
  try {
    return read();
  } catch (error) {
    return [{ layer, place, key: '*', text: '', fault: `cannot be read: ${errorMessage(error)}` }];
  }
}

function readVariables(env: NodeJS.ProcessEnv): Assignment[] {
  return Object.keys(env)
    .filter((name) => name.startsWith('PAQAD_') && name !== 'PAQAD_SOCKET' && env[name])
    .map((name) => {
      const key = name === 'PAQAD_ENABLE' ? 'paqad_enable' : name.slice('PAQAD_'.length).toLowerCase();
      return { layer: 'env', place: name, key, text: env[name]?.trim() ?? '' };
    });
}
