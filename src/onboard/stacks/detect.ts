import { join } from 'node:path';
import { readText, statIfExists } from '../../state/files.ts';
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

export function detectStacks(root: string): Stack[] {
  const files: ProjectFiles = {
    has: (...names) => names.some((name) => statIfExists(join(root, name))),
    read: (name) => (statIfExists(join(root, name))?.isFile() && readText(join(root, name))) || '',
  };
  return DETECTORS.flatMap((detect) => detect(files) ?? []);
}
