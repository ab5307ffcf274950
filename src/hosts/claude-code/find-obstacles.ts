import { parse } from 'jsonc-parser';
import { readText } from '../../state/files.ts';
import type { HookSetup, Obstacle } from '../obstacle.ts';
import { asFields } from '../payload.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

export function findClaudeObstacles({ files }: HookSetup): Obstacle[] {
  const path = `${MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code'}/managed-settings.json`;
  const managed = { path, settings: asFields(parse(readText(path) ?? '{}')) };
  if (managed.settings.allowManagedHooksOnly === true)
    return [
      {
        detail: `allowManagedHooksOnly in ${path} switches paqad's hooks off.`,
        fix: "Ask your administrator to add paqad's hooks there.",
      },
    ];
  const deciding = [...files, managed].findLast(({ settings }) => typeof settings.disableAllHooks === 'boolean');
  if (!deciding?.settings.disableAllHooks) return [];
  return [{ detail: `disableAllHooks in ${deciding.path} switches all hooks off.`, fix: 'Remove that setting.' }];
}
