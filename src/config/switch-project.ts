import { join } from 'node:path';
import { findCheckout } from '../project/checkout.ts';
import { readConfig } from './resolve.ts';
import { LOCAL_FILE, userConfigPath } from './sources.ts';
import { writeSetting } from './write-setting.ts';

export type SwitchReport = { readonly enabled: boolean; readonly config_path: string; readonly message: string };

/** `paqad enable` and `paqad disable`. Reports what is in force afterwards, which a variable may still decide. */
export function switchProject(folder: string, wanted: boolean): SwitchReport {
  const { root, name, onboarded } = findCheckout(folder);
  if (!onboarded) {
    throw new Error(
      `${root} is not onboarded, so it has no settings of its own. Run \`paqad onboard\`, or set paqad_enable=${wanted} in ${userConfigPath()} for every project.`,
    );
  }
  const path = join(root, LOCAL_FILE);
  writeSetting(path, 'paqad_enable', wanted);
  const { settings, origins } = readConfig(root);
  const enabled = settings.paqad_enable;
  const state = enabled ? `on in ${name}` : `off in ${name}`;
  const advice = enabled ? '' : ' No hook blocks anything here until you run `paqad enable`.';
  const message =
    enabled === wanted
      ? `paqad is ${state}.${advice}`
      : `Saved in ${LOCAL_FILE}, but paqad stays ${state} because of ${origins.paqad_enable?.place}.`;
  return { enabled, config_path: path, message };
}
