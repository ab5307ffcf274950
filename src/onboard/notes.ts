import { join } from 'node:path';
import { findCheckout } from '../project/checkout.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import { HOOK_SETTINGS } from '../setup/hook-table.ts';
import { findFileWarnings } from '../setup/register-hooks.ts';
import { BOM } from '../setup/settings-file.ts';
import { readText } from '../state/files.ts';
import { parseChecks } from '../trust/profile.ts';
import { listTrackedFiles, type ManagedFile } from './file-plan.ts';
import { carryRuleCompliance, isPaqadAiProject } from './from-paqad-ai.ts';
import { chooseHookFile, parseHookRecord, recordPath, type HostPlace } from './host-files.ts';
import { pickHosts, type ProviderId } from './providers.ts';

const STRIPPED = 'Your own values are kept; ai_attribution=keep undoes this.';

/** What a person should know about the project as it is before onboarding. */
export function listProjectNotes(root: string, profile: string): string[] {
  const carried = carryRuleCompliance(root);
  const checks = parseChecks(profile, root);
  const { git } = findCheckout(root);
  const oldGitHooks = ['post-commit', 'post-merge']
    .map((name) => join(git?.commonDir ?? root, 'hooks', name))
    .filter((path) => readText(path)?.includes('paqad-ai'));
  return [
    isPaqadAiProject(root) &&
      'Moving from paqad-ai: its hooks and entry text are replaced. Config, profile, rules, decisions and its ledger stay.',
    carried &&
      `rule_compliance=${carried.mode}, which paqad-ai took from its workflow file, goes into ${carried.path}.`,
    ...oldGitHooks.map((path) => `${path} still calls paqad-ai. paqad does not need it.`),
    ...parseChecks(profile)
      .filter(({ name }) => !checks.some((check) => check.name === name))
      .map(({ command }) => `\`${command}\` is not used as a check, because its script rewrites files.`),
    checks.length === 0 &&
      `This project has no checks. Put a test command under "commands" in ${PROFILE_FILE}, then run \`paqad join\`.`,
    !git && 'This folder is not a git repository. Run `git init`: paqad judges changes with git.',
  ].filter((note) => typeof note === 'string');
}

export async function listHostNotes(
  root: string,
  providers: readonly ProviderId[],
  files: readonly ManagedFile[],
): Promise<string[]> {
  const tracked = await listTrackedFiles(root);
  const wroteForAider = files.some(
    (file) => file.path === '.aider.conf.yml' && isWritten(file) && file.content?.includes('paqad managed'),
  );
  return [
    ...pickHosts(providers).flatMap((host) => describeHost({ root, tracked, host }, files)),
    ...(wroteForAider ? [`Aider's name is left out of commits, in .aider.conf.yml. ${STRIPPED}`] : []),
  ];
}

function describeHost(place: HostPlace, files: readonly ManagedFile[]): string[] {
  const { title, projectFiles, trustsByPosition, nextStep } = HOOK_SETTINGS[place.host];
  const hookFile = files.find(({ path }) => path === chooseHookFile(place));
  const record = files.find(({ path }) => path === recordPath(place.host));
  const isNew = record !== undefined && isWritten(record);
  const content = hookFile?.content;
  const warnings = content ? findFileWarnings(place.host, content.replace(BOM, ''), content.startsWith(BOM)) : [];
  return [
    ...warnings.map((warning) => `${hookFile?.path}: ${warning}`),
    isNew &&
      hookFile?.path !== projectFiles[0] &&
      `git tracks ${projectFiles[0]}, so ${title}'s hooks are in ${hookFile?.path ?? 'your user settings alone'}.`,
    isNew &&
      parseHookRecord(record.content ?? '').attribution?.includes('commit') &&
      `${title}'s co-author line is left out of commits and pull requests. ${STRIPPED}`,
    hookFile && isWritten(hookFile) && trustsByPosition && `${title}, in this project: ${nextStep}`,
  ].filter((note) => typeof note === 'string');
}

function isWritten({ change }: ManagedFile): boolean {
  return change === 'created' || change === 'changed';
}
