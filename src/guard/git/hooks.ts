import { isListed } from '../../shell/options.ts';
import type { Hit } from '../scene.ts';
import type { GitCall } from './call.ts';

export const NO_VERIFY: Hit = {
  rule: 'git.no-verify',
  reason: "Skips the repository's hooks",
  safer: 'Fix what they report instead.',
  plainAsk: true,
};

const HOOKS_OFF =
  /^(?:HUSKY=0|HUSKY_SKIP_HOOKS=(?:1|true)|LEFTHOOK=(?:0|false)|(?:SKIP|LEFTHOOK_EXCLUDE)=.+|(?:OVERCOMMIT_DISABLE|SKIP_SIMPLE_GIT_HOOKS)=1|GIT_CONFIG_\w+=.*core\.hooksPath.*)$/i;

export function skipsHooks({ name, has, operands, invocation: { globalArgs = [], env = {} } }: GitCall): boolean {
  if (name === 'config') return /^(?:set )?core\.hooksPath (?:\/dev\/null|\/tmp.*|)$/i.test(operands.join(' '));
  if (!isListed(name, 'commit push merge rebase am')) return false;
  const bySetting =
    globalArgs.some((arg) => /core\.hooksPath=/i.test(arg)) ||
    Object.entries(env).some((pair) => HOOKS_OFF.test(pair.join('=')));
  return bySetting || has('--no-verify') || (name === 'commit' && has('-n'));
}
