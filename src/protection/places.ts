import { dirname } from 'node:path';
import { LOCAL_FILE, TEAM_FOLDER, userConfigPath } from '../config/sources.ts';
import { DECISIONS_FOLDER } from '../decisions/folders.ts';
import { LEDGER_FOLDER } from '../ledger/ledger.ts';
import { ONBOARDING_MARKER } from '../project/checkout.ts';
import { PROFILE_FILE, RULE_SCRIPTS_FOLDER } from '../project/own-folder.ts';
import { SCRIPT_MAP } from '../rules/rule.ts';
import { checkoutStatePath, homeFolder, statePath } from '../state/paths.ts';
import { joinPath } from '../state/join-path.ts';

/** A file, or a folder with all that it holds, and what a card calls it. */
export type Place = { readonly path: string; readonly holds: string };

const SETTINGS = "paqad's settings";
const HOOKS = "an agent's hook settings";

/** Relative to a project's root. They count in any folder, since a host reads its settings where it is started. */
export const PROJECT_PLACES: readonly Place[] = [
  { path: LOCAL_FILE, holds: SETTINGS },
  { path: TEAM_FOLDER, holds: SETTINGS },
  { path: '.paqad/.gitignore', holds: SETTINGS },
  { path: PROFILE_FILE, holds: "the project's checks" },
  { path: ONBOARDING_MARKER, holds: 'the marker that switches the gates on' },
  { path: DECISIONS_FOLDER, holds: "the user's decisions" },
  { path: LEDGER_FOLDER, holds: "paqad's ledger" },
  { path: RULE_SCRIPTS_FOLDER, holds: 'rule scripts' },
  { path: SCRIPT_MAP, holds: 'the map of rule scripts' },
  { path: '.claude/settings.json', holds: HOOKS },
  { path: '.claude/settings.local.json', holds: HOOKS },
  { path: '.codex/hooks.json', holds: HOOKS },
  { path: '.codex/config.toml', holds: HOOKS },
  { path: '.gemini/settings.json', holds: HOOKS },
  { path: '.gemini/.env', holds: HOOKS },
];

/** Whether a path from a project's root is, or lies in, something that only a person may change. */
export function isProtectedPath(relative: string): boolean {
  return findProjectPlace(relative) !== undefined;
}

export function findProjectPlace(path: string): Place | undefined {
  const folded = `/${foldPath(path)}/`;
  return PROJECT_PLACES.find((place) => folded.includes(`/${place.path}/`));
}

export function statePlace(): Place {
  return { path: statePath(), holds: "paqad's record of what the user approved" };
}

/** The digests of what a person approved in a checkout's protected files. */
export function approvalsPath(root: string): string {
  return checkoutStatePath(root, 'approved-changes.jsonl');
}

/** Absolute. A host runs no hooks in a folder that is not trusted, so its record of trust counts too. */
export function listUserPlaces(): Place[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME } = process.env;
  const home = homeFolder();
  const within = (folder: string, ...names: string[]): string[] => names.map((name) => joinPath(folder, name));
  const hookFiles = [
    ...within(CLAUDE_CONFIG_DIR || joinPath(home, '.claude'), 'settings.json'),
    ...within(CLAUDE_CONFIG_DIR || home, '.claude.json'),
    ...within(CODEX_HOME || joinPath(home, '.codex'), 'hooks.json', 'config.toml'),
    ...within(joinPath(GEMINI_CLI_HOME || home, '.gemini'), 'settings.json', 'trustedFolders.json', '.env'),
    ...(process.platform === 'darwin'
      ? within('/Library/Application Support', 'ClaudeCode', 'GeminiCli')
      : within('/etc', 'claude-code', 'gemini-cli')),
    '/etc/codex',
  ];
  return [
    statePlace(),
    { path: dirname(userConfigPath()), holds: SETTINGS },
    ...hookFiles.map((path) => ({ path, holds: HOOKS })),
  ];
}

/** As macOS and Windows compare names. Elsewhere that costs one needless question at worst. */
export function foldPath(path: string): string {
  return path.replaceAll('\\', '/').toUpperCase().toLowerCase();
}

/** Whether `path` is `folder` or lies in it. Both are absolute. */
export function isWithin(folder: string, path: string): boolean {
  return `${foldPath(path)}/`.startsWith(foldPath(folder).replace(/\/?$/, '/'));
}
