import { quoteWord } from '../../entry/paqad-command.ts';
import { isListed } from '../../shell/options.ts';
import { statIfExists } from '../../state/files.ts';
import type { Hit, Scene } from '../scene.ts';
import { locateRepository, readGitCall, type GitScene } from './call.ts';
import { lookUp } from './changes.ts';
import { NO_VERIFY, skipsHooks } from './hooks.ts';

/** Git's own commands that lose nothing. An alias cannot replace one, so they need no look at the rules or the settings. */
const LOSES_NOTHING =
  'add am archive bisect blame cat-file check-ignore cherry-pick clone commit config describe diff fetch for-each-ref format-patch grep help init log ls-files ls-remote ls-tree merge merge-base mv pull rebase remote rev-list rev-parse revert shortlog show show-ref status';

export async function judgeGit(given: Scene): Promise<Hit[]> {
  if (given.invocation.program !== 'git') return [];
  const call = readGitCall(given.invocation);
  if (call.name === '' || call.has('-h --help --dry-run')) return [];
  const hits = skipsHooks(call) ? [NO_VERIFY] : [];
  if (isListed(call.name, LOSES_NOTHING)) return hits;
  const scene = { ...given, call, before: given.earlier.filter(({ program }) => program === 'git').map(readGitCall) };
  if (call.name === 'push') return [...(await (await import('./push.ts')).judgePush(scene)), ...hits];
  const rules = (await import('./rules.ts')).GIT_RULES.filter(({ commands }) => isListed(call.name, commands));
  if (rules.length === 0) return judgeAlias(scene);

  for (const { rule, reason, safer, plainAsk, loses } of rules.filter(({ applies }) => applies(call))) {
    const repository = loses && locateRepository(scene);
    const loss = repository
      ? await loses(repository)
      : { reason: loses ? `${reason}, in a repository that could not be checked` : reason };
    if (loss) hits.push({ rule, safer, plainAsk, ...loss });
  }
  if (call.name === 'submodule' && call.operands[0] === 'foreach') {
    const words = given.invocation.args.slice(2).filter((word) => word !== '--recursive');
    hits.push(...(await scene.judgeNested(words.join(' '), undefined)));
  }
  return hits;
}

async function judgeAlias({
  call,
  before,
  invocation: { args, cwd, globalArgs = [] },
  judgeNested,
}: GitScene): Promise<Hit[]> {
  const key = `alias.${call.name}`;
  const body =
    globalArgs.findLast((arg) => arg.startsWith(`${key}=`))?.slice(key.length + 1) ??
    before.findLast(({ name, operands }) => name === 'config' && operands[0] === key)?.operands[1] ??
    (cwd !== undefined && statIfExists(cwd) ? await lookUp(cwd, 'config', '--get', key) : undefined);
  if (!body) return [];
  return judgeNested(
    [body.startsWith('!') ? body.slice(1) : `git ${body}`, ...args.slice(1).map(quoteWord)].join(' '),
    cwd,
  );
}
