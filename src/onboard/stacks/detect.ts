import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, lstatIfExists, readText, statIfExists } from '../../state/files.ts';
import { detectGo, detectGradle, detectMake, detectMaven, detectRust } from './build-tools.ts';
import { detectNode, detectPhp } from './package-scripts.ts';
import { detectPython } from './python.ts';
import { detectRuby } from './ruby.ts';
import type { ProjectFiles, Stack } from './stack.ts';

/** Node comes late, as many projects in other languages use it for their assets. */
const DETECTORS = [
  detectPython,
  detectGo,
  detectRust,
  detectPhp,
  detectRuby,
  detectMaven,
  detectGradle,
  detectNode,
  detectMake,
];

/** Its name goes into a command unquoted. */
const PLAIN_NAME = /^\w[\w.-]*$/;
const NOT_A_PART = /^(?:node_modules|vendor|third[_-]party|docs?|examples?|samples?|build|dist|target|tmp)$/i;

/** A root with no manifest of its own often has one in each of its parts, such as `api/` and `web/`. */
export function detectStacks(root: string): Stack[] {
  const own = detectIn(root);
  if (own.length > 0) return own;
  return listFolder(root)
    .filter((name) => PLAIN_NAME.test(name) && !NOT_A_PART.test(name) && isReadableFolder(join(root, name)))
    .sort()
    .flatMap((folder) => detectIn(join(root, folder)).map((stack) => ({ ...stack, folder })));
}

function detectIn(folder: string): Stack[] {
  const files: ProjectFiles = {
    has: (...names) => names.some((name) => statIfExists(join(folder, name))),
    list: (name) => (statIfExists(join(folder, name))?.isDirectory() ? listFolder(join(folder, name)) : []),
    read: (name) => (statIfExists(join(folder, name))?.isFile() && readText(join(folder, name))) || '',
  };
  return DETECTORS.flatMap((detect) => detect(files) ?? []);
}

/** A container's data folder may belong to another user. `existsSync` is false where a folder cannot be entered. */
function isReadableFolder(path: string): boolean {
  return lstatIfExists(path)?.isDirectory() === true && existsSync(`${path}/.`);
}
