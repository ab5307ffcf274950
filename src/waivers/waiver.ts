import { createHash } from 'node:crypto';
import { findOpenChange } from '../stages/open-change.ts';
import { checkoutStatePath } from '../state/paths.ts';

/** One refusal that a person could waive. */
export type Waiver = {
  readonly root: string;
  readonly gate: string;
  /** A digest of what exactly is excused. */
  readonly subject: string;
  /** It covers one run of one command, instead of the rest of the change. */
  readonly once: boolean;
};

export function digest(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

/** In per-user state, since an agent can write to the project. Nothing when there is no change to tie it to. */
export function waiverPath({ root, gate, subject, once }: Waiver, sessionKey: string): string | undefined {
  const scope = once ? sessionKey : findOpenChange(root, sessionKey);
  return scope && checkoutStatePath(root, 'waivers', `${digest(scope, gate, subject)}.json`);
}
