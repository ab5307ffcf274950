import { findSetupRoot, ONBOARDING_MARKER } from '../project/checkout.ts';
import { addEntry } from './entry-files.ts';
import { applyFiles, listTrackedFiles, planFiles, type ManagedFile } from './file-plan.ts';
import { listProviders, removeProviders } from './managed-files.ts';
import { chooseCheckout } from './onboard.ts';
import { PROVIDER_IDS, PROVIDERS_FILE, readProviders, type ProviderId } from './providers.ts';

/** Takes these tools out of a project, and paqad itself with the last. Evidence and the team's own files stay. */
export async function removeFromProject(
  folder: string,
  providers: readonly ProviderId[] = PROVIDER_IDS,
): Promise<{ root: string; files: ManagedFile[] }> {
  const { root } = chooseCheckout(folder);
  if (findSetupRoot(root) !== root)
    throw new Error(`This worktree uses the setup in ${findSetupRoot(root)}. Run this there.`);
  const tracked = await listTrackedFiles(root);
  const kept = readProviders(root).filter((id) => !providers.includes(id));
  // A tool that stays may share its entry file, through a link, with one that goes.
  const ending =
    kept.length > 0
      ? [...kept.map(addEntry), listProviders(kept)]
      : [PROVIDERS_FILE, ONBOARDING_MARKER].map((path) => ({ path, edit: () => undefined }));
  const plan = await planFiles(root, tracked, [...removeProviders(root, tracked, providers), ...ending]);
  return { root, files: applyFiles(root, plan).filter(({ change }) => change !== 'unchanged') };
}
