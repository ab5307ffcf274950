import { dirname, join } from 'node:path';
import type { HookSetup, Obstacle } from '../obstacle.ts';
import type { Fields } from '../payload.ts';
import { codexHookSettings } from './hook-settings.ts';
import { listCodexHooks } from './list-hooks.ts';

const REVIEW = 'Start `codex` here and trust the hooks at "Hooks need review", or under /hooks.';

export async function findCodexObstacles({ root, commands }: HookSetup): Promise<Obstacle[]> {
  const listing = await listCodexHooks(root);
  if (!listing) {
    const detail = '`codex app-server` gave no list of hooks, so it is not known whether they have been reviewed.';
    return [{ detail, fix: `Check that \`codex\` is on PATH and starts. ${REVIEW}`, minor: true }];
  }
  const own = listing.hooks.filter(({ command }) => commands.includes(String(command)));
  const userHooks = own.filter(({ source }) => source === 'user');
  if (own.length === 0 || (userHooks.length === 0 && listing.warnings.length > 0)) {
    const config = join(dirname(codexHookSettings.userFile()), 'config.toml');
    const fix =
      listing.warnings.length > 0
        ? 'Correct that file.'
        : `Remove "hooks = false" under [features] in ${config} or .codex/config.toml.`;
    return [{ detail: ["Codex does not load paqad's hooks.", ...listing.warnings].join(' '), fix }];
  }
  const isReviewed = ({ trustStatus }: Fields): boolean => trustStatus === 'trusted' || trustStatus === 'managed';
  const isCovered = ({ eventName }: Fields): boolean =>
    userHooks.some((hook) => hook.eventName === eventName && hook.enabled && isReviewed(hook));
  const describe = (hooks: readonly Fields[], state: string, fix: string): Obstacle[] =>
    [...new Set(hooks.map(({ sourcePath }) => String(sourcePath)))].map((path) => {
      const inFile = hooks.filter(({ sourcePath }) => sourcePath === path);
      const events = inFile.map(({ eventName }) => String(eventName)).join(', ');
      return {
        detail: `Codex skips hooks in ${path} that are ${state}: ${events}.`,
        fix,
        minor: inFile.every(isCovered),
      };
    });
  return [
    ...describe(
      own.filter((hook) => !isReviewed(hook)),
      'not yet reviewed',
      REVIEW,
    ),
    ...describe(
      own.filter(({ enabled }) => !enabled),
      'switched off',
      'Switch them on under /hooks in Codex.',
    ),
  ];
}
