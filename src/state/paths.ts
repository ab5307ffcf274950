import { basename } from 'node:path';
import { shortHash } from '../text/short-hash.ts';
import { joinPath } from './join-path.ts';

/** Relative to the home folder. `XDG_*` is not consulted, because hosts may drop it from a hook's environment. */
export const STATE_FOLDER = '.local/state/paqad';

/** What `os.homedir()` gives, without loading that module in every hook. */
export function homeFolder(): string {
  const variable = process.platform === 'win32' ? 'USERPROFILE' : 'HOME';
  return process.env[variable] || process.getBuiltinModule('node:os').homedir();
}

export function statePath(...parts: readonly string[]): string {
  return joinPath(homeFolder(), STATE_FOLDER, ...parts);
}

/** What this user keeps about one checkout, out of a sandboxed agent's reach. */
export function checkoutStatePath(root: string, ...parts: readonly string[]): string {
  return statePath('checkouts', `${fileSafe(basename(root))}-${shortHash(root)}`, ...parts);
}

/** What hooks keep about one session between events. */
export function sessionStatePath(sessionKey: string, ...parts: readonly string[]): string {
  return statePath('sessions', sessionKey, ...parts);
}

/** Turns an id from outside into a file name that no other id shares. */
export function fileSafe(id: string): string {
  return /^[\w-]{1,80}$/.test(id) ? id : `${id.replace(/[^\w-]/g, '_').slice(0, 40)}-${shortHash(id)}`;
}
