import { FRAMEWORK_FOLDER } from '../entry/framework-text.ts';
import { findSetupRoot, ONBOARDING_MARKER } from '../project/checkout.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import { openProject, type Project } from '../project/project.ts';
import { readVersionIfNeeded } from '../setup/register-hooks.ts';
import { setAiderAttribution } from './attribution.ts';
import { composeProfile, listCommands, type FoundCommand } from './compose-profile.ts';
import { addEntry, removeEntry } from './entry-files.ts';
import {
  applyFiles,
  listTrackedFiles,
  planFiles,
  type ManagedFile,
  type Recipe,
  type TrackedFiles,
} from './file-plan.ts';
import { carryRuleCompliance, isPaqadAiProject } from './from-paqad-ai.ts';
import { addHostFiles, removeHostFiles } from './host-files.ts';
import { LOCAL_PATHS } from './local-paths.ts';
import { HASH_MARKERS, placeBlock } from './marked-block.ts';
import { setMcpSuggestions } from './mcp-suggestions.ts';
import { pickHosts, PROVIDER_IDS, PROVIDERS_FILE, readProviders, type ProviderId } from './providers.ts';
import { detectStacks } from './stacks/detect.ts';

export type { ManagedFile };

/**
 * Every file that paqad manages in a project that uses these tools, with what it should hold. Nothing is written.
 * `commands` go into the profile if there is none yet.
 */
export async function planManagedFiles(
  { root, settings }: Pick<Project, 'root' | 'settings'>,
  providers: readonly ProviderId[],
  commands?: readonly FoundCommand[],
): Promise<ManagedFile[]> {
  const tracked = await listTrackedFiles(root);
  const stacks = detectStacks(root);
  const strip = settings.ai_attribution === 'strip';
  const dropped = readProviders(root).filter((id) => !providers.includes(id));
  const hostFiles = await Promise.all(
    pickHosts(providers).map(async (host) => [
      ...addHostFiles({ root, tracked, host }, await readVersionIfNeeded(host), strip),
      setMcpSuggestions(host, stacks),
    ]),
  );
  const carried = carryRuleCompliance(root);
  const files = await planFiles(root, tracked, [
    ...removeProviders(root, tracked, dropped),
    ...providers.map(addEntry),
    ...hostFiles.flat(),
    ...(providers.includes('aider') ? [setAiderAttribution(strip)] : []),
    { path: '.paqad/.gitignore', edit: (text = '') => placeBlock(text, HASH_MARKERS, LOCAL_PATHS.join('\n')) },
    { path: PROFILE_FILE, edit: (text) => text ?? composeProfile(stacks, commands ?? listCommands(stacks)) },
    listProviders(providers),
    ...(carried ? [carried] : []),
    // Last, since this is what turns the gates on and ends a move from paqad-ai.
    { path: ONBOARDING_MARKER, needs: carried?.path, edit: () => `${FRAMEWORK_FOLDER}\n` },
  ]);
  return files.filter(({ content, change }) => content !== undefined || change !== 'unchanged');
}

/** Brings an onboarded project's managed files up to date, and says what became of each. */
export async function refreshProject(root: string, { ignoredOnly = false } = {}): Promise<ManagedFile[]> {
  const project = openProject(root);
  if (!project.onboarded) throw new Error(`${project.root} is not onboarded. Run \`paqad onboard\` there.`);
  // A move from paqad-ai changes tracked and ignored files together. A worktree without the setup has no files to mend.
  if (findSetupRoot(project.root) !== project.root || (ignoredOnly && isPaqadAiProject(project.root))) return [];
  const plan = await planManagedFiles(project, readProviders(project.root));
  return applyFiles(project.root, ignoredOnly ? plan.filter(({ git }) => git === 'ignored') : plan);
}

export function removeProviders(root: string, tracked: TrackedFiles, providers: readonly ProviderId[]): Recipe[] {
  return [
    ...providers.map(removeEntry),
    ...pickHosts(providers).flatMap((host) => [
      ...removeHostFiles({ root, tracked, host }),
      setMcpSuggestions(host, undefined),
    ]),
    ...(providers.includes('aider') ? [setAiderAttribution(false)] : []),
  ];
}

export function listProviders(providers: readonly ProviderId[]): Recipe {
  const ids = PROVIDER_IDS.filter((id) => providers.includes(id));
  return { path: PROVIDERS_FILE, edit: () => ids.map((id) => `${id}\n`).join('') };
}
