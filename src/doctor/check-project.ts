import { listProblems } from '../config/list-problems.ts';
import { isPaqadAiProject } from '../onboard/from-paqad-ai.ts';
import { planManagedFiles } from '../onboard/managed-files.ts';
import { readProviders } from '../onboard/providers.ts';
import { findSetupRoot } from '../project/checkout.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import type { Project } from '../project/project.ts';
import { plural } from '../text/format.ts';
import { listRunnable, listUnapproved } from '../trust/approved.ts';
import { fail, pass, warn, type Check } from './check.ts';

export function checkEnforcement({ name, root, enforcement, origins, settings }: Project): Check[] {
  if (enforcement === 'off') {
    const { layer, place } = origins.paqad_enable ?? {};
    const fix =
      layer === 'env'
        ? `Unset ${place}. Codex obeys it only under --no-daemon.`
        : layer === 'user'
          ? 'Remove that line.'
          : 'Run `paqad enable`.';
    return [fail('Project', `paqad is switched off by ${place}, so no hook blocks anything.`, fix)];
  }
  if (enforcement !== 'full') {
    const what =
      enforcement === 'guard' ? 'only the shell guard applies' : 'paqad only relays prompts, and gates nothing';
    return [warn('Project', `${root} is not onboarded, so ${what}.`, 'Run `paqad onboard`.')];
  }
  const recordsOnly = `gemini_mode=record (${origins.gemini_mode?.place}): Gemini CLI is never stopped.`;
  return [
    pass('Project', `${name} is onboarded, and paqad is on`),
    ...(settings.gemini_mode === 'record' ? [warn('Project', recordsOnly)] : []),
  ];
}

export function checkSettings(project: Project): Check[] {
  const problems = listProblems(project);
  if (problems.length === 0) return [pass('Settings', 'every setting is understood')];
  return problems.map(({ message, isMistake }) =>
    isMistake ? fail('Settings', message, 'Correct or remove it.') : warn('Settings', message),
  );
}

export function checkApprovals(project: Project): Check[] {
  if (!project.onboarded) return [];
  const name = 'Approved commands';
  const unapproved = listUnapproved(project).map((item) =>
    item.kind === 'check' ? `${item.name} (${item.content})` : item.name,
  );
  if (unapproved.length > 0)
    return [
      fail(
        name,
        `You have not approved these, so they do not run: ${unapproved.join(', ')}.`,
        'Run `paqad join`, or answer their card in `paqad tui`.',
      ),
    ];
  const runnable = listRunnable(project.root);
  if (!runnable.some(({ kind }) => kind === 'check'))
    return [warn(name, 'The project has no checks, so nothing tests a change.', `Add them to ${PROFILE_FILE}.`)];
  return [pass(name, `${plural(runnable.length, 'command')} approved`)];
}

export async function checkManagedFiles(project: Project): Promise<Check[]> {
  const { root, onboarded } = project;
  const name = 'Managed files';
  if (!onboarded || findSetupRoot(root) !== root) return [];
  if (isPaqadAiProject(root)) return [warn(name, 'This project was set up by paqad-ai.', 'Run `paqad onboard`.')];
  const plan = await planManagedFiles(project, readProviders(root));
  const stale = plan.filter(({ change }) => change !== 'unchanged' && change !== 'failed').map(({ path }) => path);
  const findings = [
    ...plan.flatMap(({ path, fault }) => (fault ? [warn(name, `paqad cannot maintain ${path}: ${fault}`)] : [])),
    ...(stale.length > 0 ? [warn(name, `Missing or out of date: ${stale.join(', ')}.`, 'Run `paqad update`.')] : []),
  ];
  return findings.length > 0 ? findings : [pass(name, 'all are up to date')];
}
