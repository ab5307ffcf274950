import { ARCHIVES } from './archives.ts';
import { CONTAINERS } from './containers.ts';
import { CORE_UTILITIES } from './core-utilities.ts';
import { FILE_TOOLS } from './file-tools.ts';
import { FINDERS } from './finders.ts';
import { GIT } from './git.ts';
import { INTERPRETERS } from './interpreters.ts';
import { NETWORK } from './network.ts';
import { PACKAGE_MANAGERS } from './package-managers.ts';
import { PAQAD } from './paqad.ts';
import { PATCH_TOOLS } from './patch-tools.ts';
import { findInTable, type Program } from './program.ts';
import { REPEATERS } from './repeaters.ts';
import { SHELLS } from './shells.ts';
import { TEXT_TOOLS } from './text-tools.ts';
import { WRAPPERS } from './wrappers.ts';

const PROGRAMS = [
  GIT,
  CORE_UTILITIES,
  TEXT_TOOLS,
  FILE_TOOLS,
  FINDERS,
  PATCH_TOOLS,
  PACKAGE_MANAGERS,
  INTERPRETERS,
  ARCHIVES,
  NETWORK,
  CONTAINERS,
  PAQAD,
];

export function findProgram(name: string): Program | undefined {
  return findAmong(PROGRAMS, name.replace(/^(python|pip)[\d.]+$/, '$1'));
}

/** A program whose only job is to start another, and which is therefore not listed itself. */
export function findWrapper(name: string): Program | undefined {
  return findAmong([WRAPPERS, SHELLS, REPEATERS], name);
}

export function isKnownProgram(name: string): boolean {
  return (findWrapper(name) ?? findProgram(name)) !== undefined;
}

function findAmong(tables: readonly Readonly<Record<string, Program>>[], name: string): Program | undefined {
  for (const table of tables) {
    const found = findInTable(table, name);
    if (found) return found;
  }
  return undefined;
}
