import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { pathInside, realPath } from '../../project/checkout.ts';
import { readText } from '../../state/files.ts';
import type { HookSetup, Obstacle } from '../obstacle.ts';
import { asFields, asList } from '../payload.ts';
import { geminiHookSettings } from './hook-settings.ts';

export function findGeminiObstacles(setup: HookSetup): Obstacle[] {
  const configs = setup.files.map(({ path, settings }) => ({ path, config: asFields(settings.hooksConfig) }));
  const deciding = configs.findLast(({ config }) => typeof config.enabled === 'boolean');
  const switchedOff = deciding?.config.enabled === false ? [deciding.path] : [];
  const disabled = configs.flatMap(({ path, config }) =>
    setup.names.filter((name) => asList(config.disabled).includes(name)).map((name) => ({ path, name })),
  );
  return [
    ...switchedOff.map((path) => ({
      detail: `hooksConfig.enabled in ${path} switches all hooks off.`,
      fix: 'Remove that setting.',
    })),
    ...disabled.map(({ path, name }) => ({
      detail: `hooksConfig.disabled in ${path} switches the hook "${name}" off.`,
      fix: 'Remove it from that list.',
    })),
    ...(isTrusted(setup)
      ? []
      : [
          {
            detail: `Gemini CLI does not trust ${setup.root}, and runs no hooks there.`,
            fix: 'Start `gemini` there and trust the folder, or use /permissions.',
          },
        ]),
  ];
}

/** As Gemini CLI 0.72 decides: its variables, the user's setting, then the longest rule that covers the folder. */
function isTrusted({ root, files: [user] }: HookSetup): boolean {
  const { GEMINI_RESTRICTED_MODE, GEMINI_CLI_TRUST_WORKSPACE, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = process.env;
  if (GEMINI_RESTRICTED_MODE === 'true' || GEMINI_CLI_TRUST_WORKSPACE === 'false') return false;
  if (
    GEMINI_CLI_TRUST_WORKSPACE === 'true' ||
    asFields(asFields(user?.settings.security).folderTrust).enabled === false
  )
    return true;
  const path = GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(dirname(geminiHookSettings.userFile()), 'trustedFolders.json');
  const [rule] = Object.entries(asFields(parse(readText(path) ?? '{}')))
    .filter(
      ([folder, level]) =>
        pathInside(realPath(level === 'TRUST_PARENT' ? dirname(folder) : folder), root) !== undefined,
    )
    .sort(([first], [second]) => second.length - first.length);
  return rule?.[1] === 'TRUST_FOLDER' || rule?.[1] === 'TRUST_PARENT';
}
