import { pathInside, realPath } from '../project/checkout.ts';
import { isReadOnly, type Effect, type ShellAnalysis, type SourceRange } from '../shell/analysis.ts';

/** What a remembered approval covers. */
export type ApprovalRule =
  /** `folder` is relative to the checkout, so that the rule holds in every worktree. */
  | { readonly kind: 'exact'; readonly command: string; readonly folder: string }
  | { readonly kind: 'prefix'; readonly words: readonly string[] }
  | { readonly kind: 'read-only' };

export type AskedCommand = {
  readonly command: string;
  readonly cwd: string;
  readonly root: string;
  readonly shell: ShellAnalysis;
};

const MAX_PREFIX_LENGTH = 22;
const SUBCOMMAND = /^[a-z][\w:-]*$/i;
/** After these, the next word is what really says what runs. */
const RUNS_NEXT_WORD = new Set(['run', 'run-script', 'exec', 'x', 'dlx', 'compose', 'artisan']);
/** Their arguments are code or targets, so the bare name would be an approval of anything. */
const NO_BARE_PREFIX =
  /^(?:node|deno|bun|tsx|python[\d.]*|ruby|perl|php|lua|[a-z]{0,2}sh|g?awk|sed|find|git|gh|npm|pnpm|yarn|docker|kubectl|curl|wget|rm|mv|dd|kill|chmod|chown)$/;

export function admits(rule: ApprovalRule, asked: AskedCommand): boolean {
  const folder = pathInside(asked.root, realPath(asked.cwd));
  if (folder === undefined) return false;
  switch (rule.kind) {
    case 'exact':
      return rule.command === asked.command && rule.folder === folder;
    case 'prefix': {
      const words = plainWords(asked.shell) ?? [];
      return rule.words.every((word, index) => words[index] === word) && staysInside(asked);
    }
    case 'read-only':
      return isReadOnly(asked.shell) && !asked.shell.invocations.some(({ dynamic }) => dynamic) && staysInside(asked);
  }
}

/** The rules that a person could remember for this command, narrowest first. Each admits it. */
export function offerRules(asked: AskedCommand): ApprovalRule[] {
  const words = choosePrefix(plainWords(asked.shell) ?? []);
  const rules: ApprovalRule[] = [
    { kind: 'exact', command: asked.command, folder: pathInside(asked.root, realPath(asked.cwd)) ?? '' },
    ...(words ? [{ kind: 'prefix', words } as const] : []),
    { kind: 'read-only' },
  ];
  return rules.filter((rule) => admits(rule, asked));
}

/** The parts of a command that keep it from being a read inside the project. */
export function findUncoveredParts({ root, shell }: AskedCommand): SourceRange[] {
  return shell.effects.filter((effect) => effect.kind !== 'read' || leavesRoot(root, effect)).map(({ range }) => range);
}

export function describeRule(rule: ApprovalRule): string {
  if (rule.kind === 'read-only') return 'all read-only commands in the project';
  if (rule.kind === 'prefix') return `${rule.words.join(' ')} …`;
  return rule.folder ? `${rule.command} (in ${rule.folder})` : rule.command;
}

/** Nothing for a chained, wrapped, redirected or substituted command. */
function plainWords({ plain, invocations: [only, ...others] }: ShellAnalysis): string[] | undefined {
  if (!plain || !only || others.length > 0 || only.dynamic || only.via?.length) return undefined;
  return [only.path, ...(only.globalArgs ?? []), ...only.args];
}

function choosePrefix([program, ...args]: readonly string[]): string[] | undefined {
  if (program === undefined) return undefined;
  const wanted = RUNS_NEXT_WORD.has(args[0] ?? '') ? 2 : 1;
  const subcommands = args.slice(0, wanted).filter((word) => SUBCOMMAND.test(word));
  const isBare = subcommands.length < wanted;
  if (isBare && (wanted === 2 || NO_BARE_PREFIX.test(program.split('/').at(-1) ?? ''))) return undefined;
  const words = isBare ? [program] : [program, ...subcommands];
  return words.join(' ').length <= MAX_PREFIX_LENGTH ? words : undefined;
}

function staysInside({ root, shell }: AskedCommand): boolean {
  const places = [...shell.invocations.map(({ cwd }) => cwd), ...(shell.listed ?? [])];
  return places.every((path) => isInside(root, path)) && !shell.effects.some((effect) => leavesRoot(root, effect));
}

function leavesRoot(root: string, effect: Effect): boolean {
  return 'path' in effect && !isInside(root, effect.path);
}

function isInside(root: string, path: string | undefined): boolean {
  return path !== undefined && pathInside(root, realPath(path)) !== undefined;
}
