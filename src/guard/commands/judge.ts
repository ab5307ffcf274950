import { basename } from 'node:path';
import type { Invocation } from '../../shell/analysis.ts';
import { isKnownProgram } from '../../shell/programs/tables.ts';
import type { Hit, Scene } from '../scene.ts';
import { CLOUD_RULES } from './cloud.ts';
import { DATA_STORE_RULES } from './data-stores.ts';
import { FRAMEWORK_RULES } from './frameworks.ts';
import { INFRASTRUCTURE_RULES } from './infrastructure.ts';
import { findRule, isRehearsal, namesProgram, type Command, type CommandRule } from './pattern.ts';
import { PUBLISH_RULES } from './publishing.ts';
import { SYSTEM_RULES } from './system.ts';
import { judgeByWording } from './wording.ts';

export const DESTRUCTIVE_COMMANDS: readonly CommandRule[] = [
  ...FRAMEWORK_RULES,
  ...DATA_STORE_RULES,
  ...INFRASTRUCTURE_RULES,
  ...CLOUD_RULES,
  ...SYSTEM_RULES,
];

const LAUNCHER = /^(?:python[\d.]*|php[\d.]*|ruby|java|node|tsx|ts-node|sail|symfony|spring|ddev|lando)$/;

const TAKES_TEXT =
  /^(?:man|tldr|info|help|whatis|apropos|cheat|type|alias|history|hash|which|whereis|logger|say|cowsay|figlet|banner|notify-send|wall|p?kill(?:all)?|pgrep|ps|ag|ack|n?vim?|nano|emacs|code|shellcheck|shfmt|claude|codex|gemini|llm|aider|paqad|hg|jj|svn|glab|jira)$/;
/** After such a subcommand, a command's name is only a name. */
const NAMES_THINGS =
  /^(?:help|install|add|info|show|search|list|explain|docs?|generate|g|make:.*|new|create|test|lint)$/;

/** The rules that need no look at the machine. */
export function judgeByTables(scene: Scene): Hit[] {
  const { invocation } = scene;
  if (isRehearsal(invocation.args)) return [];
  for (const command of [spellFeeder(scene), seeThroughLaunchers(invocation)]) {
    const destructive = findRule(DESTRUCTIVE_COMMANDS, command);
    const rule = destructive ?? findRule(PUBLISH_RULES, command);
    if (rule) return [{ rule: rule.id, reason: rule.reason, safer: rule.safer, plainAsk: !destructive }];
  }
  const command = seeThroughLaunchers(invocation);
  return isStranger(command) && !isTabled(command.program) ? judgeByWording(command) : [];
}

export function isTabled(program: string): boolean {
  return DESTRUCTIVE_COMMANDS.some(({ patterns }) => patterns.some((pattern) => namesProgram(pattern, program)));
}

/** The analysis knows nothing of it, and nothing says that its arguments are only text. */
export function isStranger({ program, args }: Command): boolean {
  return (
    !isKnownProgram(program) && !TAKES_TEXT.test(program) && !args.slice(0, 2).some((arg) => NAMES_THINGS.test(arg))
  );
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
  if (
    !LAUNCHER.test(program) ||
    start < 0 ||
    (/^(?:ddev|lando)$/.test(program) && /^(?:delete|destroy)$/.test(args[start] ?? ''))
  )
    return { program, args };
  return seeThroughLaunchers({
    program: basename(args[start] ?? '').replace(/(?:-[\d.]+)?\.(?:jar|phar)$/, ''),
    args: args.slice(start + 1),
  });
}
