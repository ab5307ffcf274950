import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import type { HostId } from '../../src/hosts/event.ts';
import { findRemedy } from '../support/cleared.ts';
import type { Files } from '../support/folder.ts';
import { BUNDLE, createWorld, run, startSession, type FakeSession } from '../support/index.ts';
import { onboardedProject, type OnboardedOptions } from '../support/onboarded.ts';

export const RULES = 'docs/instructions/rules';
export const SCRIPTS = '.paqad/scripts/rules';

/** A project in which no stage is needed, so that only the rules stand between a loaded session and its edit. */
export function ruleProject(files: Files, config?: OnboardedOptions['config']) {
  return onboardedProject(createWorld(), { files, config: { stages_mode: 'off', ...config } });
}

export async function loadedSession(files: Files, config?: OnboardedOptions['config'], host?: HostId) {
  const session = await startSession(await ruleProject(files, config), host);
  await session.perform(run(`${BUNDLE} load`));
  return session;
}

/** Runs what each refusal says until the file can be written. Gives the commands. */
export async function obeyRefusals(session: FakeSession, path: string): Promise<string[]> {
  const commands = [];
  for (let reply; (reply = await session.write(path, 'x')).refused;) {
    if (commands.push(findRemedy(reply.reason ?? '')) > 8) throw new Error(`Still refused: ${reply.reason}`);
    await session.perform(run(findRemedy(reply.reason ?? '')));
  }
  return commands;
}

/** The examples of contrib/, where the manual says to copy them. */
export function exampleFiles(): Files {
  const copy = (folder: string, name: string) => [
    `${folder}/${name}`,
    readFileSync(new URL(`../../contrib/rules/${name}`, import.meta.url)),
  ];
  return Object.fromEntries([
    ...['no-debugger.md', 'no-empty-catch.md', 'rule-script-map.yml'].map((name) => copy(RULES, name)),
    ...['no-debugger.mjs', 'no-empty-catch.mjs'].map((name) => copy(SCRIPTS, name)),
  ]);
}

/** One deterministic script. Its body has `projectRoot`, `files`, `fs` and `report(findings)`. */
export function scriptFiles(body: string, entry: object = {}): Files {
  const scripts = [{ path: `${SCRIPTS}/check.mjs`, kind: 'deterministic', ...entry }];
  return {
    [`${RULES}/rule-script-map.yml`]: stringify({ rules: [{ id: 'RL-0001', scripts }] }),
    [`${SCRIPTS}/check.mjs`]: `${body.startsWith('//') ? body : ''}
      import fs from 'node:fs';
      const { projectRoot, files } = JSON.parse(fs.readFileSync(0, 'utf8'));
      const report = (findings) => console.log(JSON.stringify({ rule_id: 'RL-0001', kind: 'deterministic', findings }));
      ${body}`,
  };
}

/** About 100 bytes a line. */
export function longRule(lines: number, start = ''): string {
  return start + Array.from({ length: lines }, (_, line) => `- Line ${line} ${'word '.repeat(18)}`).join('\n');
}
