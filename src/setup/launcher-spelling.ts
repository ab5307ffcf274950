import { quoteWord } from '../entry/paqad-command.ts';
import { STATE_FOLDER } from '../state/paths.ts';
import { launcherPath } from './self.ts';

/** The launcher as `spellPaqad` gives it to an agent. */
export function spellLauncher(): string {
  return process.platform === 'win32' ? quoteWord(launcherPath()) : `~/${STATE_FOLDER}/bin/paqad`;
}
