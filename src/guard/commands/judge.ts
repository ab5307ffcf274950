import { basename } from 'node:path';
import type { Invocation } from '../../shell/analysis.ts';
import type { Hit, Scene } from '../scene.ts';
import { CLOUD_RULES } from './cloud.ts';
import { DATA_STORE_RULES } from './data-stores.ts';
import { FRAMEWORK_RULES } from './frameworks.ts';
import { INFRASTRUCTURE_RULES } from './infrastructure.ts';
import { findRule, isRehearsal, type Command, type CommandRule } from './pattern.ts';
import { PUBLISH_RULES } from './publishing.ts';
import { SYSTEM_RULES } from './system.ts';

export const DESTRUCTIVE_COMMANDS: readonly CommandRule[] = [
  ...FRAMEWORK_RULES,
  ...DATA_STORE_RULES,
  ...INFRASTRUCTURE_RULES,
  ...CLOUD_RULES,
  ...SYSTEM_RULES,
];

const LAUNCHER = /^(?:python[\d.]*|php[\d.]*|ruby|node|tsx|ts-node|sail|symfony|spring|ddev|lando)$/;

/** The rules that need no look at the machine. */
export function judgeByTables(scene: Scene): Hit[] {
  const { invocation } = scene;
  if (isRehearsal(invocation.args)) return [];
  for (const command of [spellFeeder(scene), seeThroughLaunchers(invocation)]) {
    const destructive = findRule(DESTRUCTIVE_COMMANDS, command);
    const rule = destructive ?? findRule(PUBLISH_RULES, command);
    if (rule) return [{ rule: rule.id, reason: rule.reason, safer: rule.safer, plainAsk: !destructive }];
  }
  return [];
}

/** `a | xargs b` reads as `b $(a)`. */
function spellFeeder({ invocation: { program, args }, earlier }: Scene): Command {
  const feeder = earlier.at(-1);
  return {
    program,
    args: args.map((arg) => (arg === '{}' && feeder ? `$(${[feeder.program, ...feeder.args].join(' ')})` : arg)),
  };
}

/** `python -m alembic`, `php artisan` and `node ace` are named by what they start. */
export function seeThroughLaunchers({ program, args }: Pick<Invocation, 'program' | 'args'>): Command {
  const start = args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[drWX]$/.test(args[index - 1] ?? ''));
  if (!LAUNCHER.test(program) || start < 0) return { program, args };
  return seeThroughLaunchers({ program: basename(args[start] ?? ''), args: args.slice(start + 1) });
}
