import { homedir } from 'node:os';
import { join } from 'node:path';
import { readConfig } from '../config/resolve.ts';
import { HOST_IDS } from '../hosts/event.ts';
import { findOwnCheckout, findSetupRoot, pathInside, realPath, type Checkout } from '../project/checkout.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import { openProject } from '../project/project.ts';
import { findHosts } from '../setup/find-hosts.ts';
import { install, type SetupReport } from '../setup/install.ts';
import { readText } from '../state/files.ts';
import { approve, isApproved, listRuleScripts, listUnapproved, toRunnable } from '../trust/approved.ts';
import { parseChecks } from '../trust/profile.ts';
import { composeProfile, listCommands, type FoundCommand } from './compose-profile.ts';
import { applyFiles, type ManagedFile } from './file-plan.ts';
import { isPaqadAiProject } from './from-paqad-ai.ts';
import { excludeLocalPaths } from './local-paths.ts';
import { planManagedFiles, refreshProject } from './managed-files.ts';
import { listHostNotes, listProjectNotes } from './notes.ts';
import { findProviders, pickHosts, PROVIDER_IDS, PROVIDERS, readProviders, type ProviderId } from './providers.ts';
import type { Questions, SetupOptions } from './questions.ts';
import { reviewCommands, type Review } from './review-commands.ts';
import { detectStacks } from './stacks/detect.ts';

export type ProjectReport = Review & {
  readonly root: string;
  readonly dryRun: boolean;
  readonly providers: readonly ProviderId[];
  readonly files: readonly ManagedFile[];
  readonly install?: SetupReport;
  readonly notes: readonly string[];
};

/** Every question comes before the first write, so that cancelling leaves nothing behind. */
export async function onboard(
  folder: string,
  named: readonly ProviderId[] | undefined,
  options: SetupOptions,
): Promise<ProjectReport> {
  const { dryRun = false, questions } = options;
  const checkout = chooseCheckout(folder);
  const { root } = checkout;
  const providers = await chooseProviders(root, named, questions);
  const savedProfile = readText(join(root, PROFILE_FILE));
  const commands = savedProfile === undefined ? await chooseCommands(root, questions) : [];
  const profile = savedProfile ?? composeProfile([], commands);
  const runnable = [...parseChecks(profile, root).map(toRunnable), ...listRuleScripts(root)];
  const review = await reviewCommands(
    runnable.filter((item) => !isApproved(checkout, item)),
    options,
  );
  const plan = await planManagedFiles({ root, settings: readConfig(root).settings }, providers, commands);
  const projectNotes = listProjectNotes(root, profile);
  // The user's copy comes first, so that the project never points to a framework that is not there.
  const installed = dryRun ? undefined : await install(pickHosts(providers));
  const files = dryRun ? plan : applyFiles(root, plan);
  if (!dryRun) {
    excludeLocalPaths(checkout);
    approve(checkout, review.approved);
  }
  const notes = [...projectNotes, ...(await listHostNotes(root, providers, files))];
  return { root, dryRun, providers, files, install: installed, notes, ...review };
}

/** Gives this user what a clone does not bring: the ignored files, the user-level install and the approvals. */
export async function joinProject(folder: string, options: SetupOptions): Promise<ProjectReport> {
  const project = openProject(folder);
  const { root } = project;
  if (!project.onboarded)
    throw new Error(`${root} is not onboarded. Run \`paqad onboard\` there, and commit the result.`);
  if (isPaqadAiProject(findSetupRoot(root)))
    throw new Error('paqad-ai set this project up. Moving it changes tracked files, so run `paqad onboard` instead.');
  const providers = readProviders(root);
  const review = await reviewCommands(listUnapproved(project), options);
  const installed = await install(pickHosts(providers));
  const files = await refreshProject(root, { ignoredOnly: true });
  excludeLocalPaths(project);
  approve(project, review.approved);
  const notes = await listHostNotes(root, providers, files);
  return { root, dryRun: false, providers, files, install: installed, notes, ...review };
}

/** The onboarded folder around this one, else the top of its repository. A repository inside a project is its own. */
export function chooseCheckout(folder: string): Checkout {
  const checkout = findOwnCheckout(folder);
  if (pathInside(checkout.root, realPath(homedir())) === undefined) return checkout;
  throw new Error(
    `${checkout.root} is or holds your home folder, so it cannot be a project. Run this in a project's own repository; \`paqad install\` sets up your user.`,
  );
}

async function chooseProviders(
  root: string,
  named: readonly ProviderId[] | undefined,
  questions?: Questions,
): Promise<ProviderId[]> {
  const present = readProviders(root);
  if (named) return PROVIDER_IDS.filter((id) => named.includes(id) || present.includes(id));
  const found: readonly ProviderId[] = present.length > 0 ? present : [...findProviders(root), ...findHosts()];
  const usual: readonly ProviderId[] = found.length > 0 ? found : HOST_IDS;
  const choices = PROVIDER_IDS.map((id) => ({
    label: PROVIDERS[id].title,
    detail: pickHosts([id]).length > 0 ? 'hooks' : 'no hooks',
    ticked: usual.includes(id),
  }));
  const ticks =
    (await questions?.tick('Which AI tools work in this project?', choices)) ?? choices.map(({ ticked }) => ticked);
  if (!ticks.includes(true)) throw new Error('No tool was ticked. Nothing was written.');
  return PROVIDER_IDS.filter((_id, index) => ticks[index]);
}

async function chooseCommands(root: string, questions?: Questions): Promise<FoundCommand[]> {
  const found = listCommands(detectStacks(root));
  if (!questions || found.length === 0) return found;
  const choices = found.map(({ name, command, isCheck }) => ({ label: name, detail: command, ticked: isCheck }));
  const ticks = await questions.tick('Which commands must a change pass?', choices);
  return found.map((command, index) => ({ ...command, isCheck: ticks[index] === true }));
}
