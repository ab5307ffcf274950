import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { HostId } from '../hosts/event.ts';
import type { CompanionFile } from '../hosts/hook-settings.ts';
import { readText } from '../state/files.ts';
import { HOOK_SETTINGS } from './hook-table.ts';
import { spellLauncher } from './launcher-spelling.ts';
import { listStageHelpers } from './stage-helpers.ts';

const SIGNATURE = 'Written by paqad install. Remove this line to keep your own edits.';
const FROM_PAQAD_AI = /\bpaqad-ai\b|\bSE_SESSION\b|AGENT-BOOTSTRAP\.md.*AGENT-ROUTER\.md/;

/** What the framework text tells an agent to run. None of them answers for a person or runs anything unapproved. */
const AGENT_COMMANDS = [
  'load',
  'rules load',
  'stage',
  'decision create',
  'decision wait',
  'decision list',
  'checks run',
];

/** Writes the stage helpers and allow rules that go beside a host's user settings. Returns the paths that changed. */
export function writeCompanionFiles(host: HostId, settingsPath: string): string[] {
  const outdated = listCompanionFiles(host, settingsPath).filter(({ path, content }) => {
    const saved = readText(path);
    return saved === undefined || (saved !== content && (saved.includes(SIGNATURE) || FROM_PAQAD_AI.test(saved)));
  });
  for (const { path, content } of outdated) writeFileSync(path, content);
  return outdated.map(({ path }) => path);
}

export function removeCompanionFiles(host: HostId, settingsPath: string): void {
  for (const { path } of listCompanionFiles(host, settingsPath)) if (readText(path)?.includes(SIGNATURE)) rmSync(path);
}

function listCompanionFiles(host: HostId, settingsPath: string): CompanionFile[] {
  const { writeHelper, writeAllowRules } = HOOK_SETTINGS[host];
  const commands = ['paqad', spellLauncher()].flatMap((paqad) =>
    AGENT_COMMANDS.map((command) => `${paqad} ${command}`),
  );
  return [
    ...listStageHelpers().flatMap((helper) => writeHelper?.(helper, SIGNATURE) ?? []),
    ...(writeAllowRules ? [writeAllowRules(commands, SIGNATURE)] : []),
  ].map(({ path, content }) => ({ path: join(dirname(settingsPath), path), content }));
}
