import { quoteWord } from '../../entry/paqad-command.ts';
import { isListed } from '../../shell/options.ts';
import { statIfExists } from '../../state/files.ts';
import type { Hit, Scene } from '../scene.ts';
import { locateRepository, readGitCall, type GitScene } from './call.ts';
import { lookUp } from './changes.ts';
import { judgePush } from './push.ts';
import { GIT_RULES } from './rules.ts';

/** An alias cannot replace one of git's own commands, so these need no look at the settings. */
const COMMON =
  'add bisect blame cherry-pick clone describe diff fetch grep init log ls-files mv pull remote rev-parse revert show status';

export async function judgeGit(given: Scene): Promise<Hit[]> {
  if (given.invocation.program !== 'git') return [];
  const call = readGitCall(given.invocation);
  if (call.name === '' || isListed(call.name, COMMON) || call.has('-h --help --dry-run')) return [];
  const scene = { ...given, call, before: given.earlier.filter(({ program }) => program === 'git').map(readGitCall) };
  const rules = GIT_RULES.filter(({ commands }) => isListed(call.name, commands));
  if (rules.length === 0) return judgeAlias(scene);

  const hits = call.name === 'push' ? await judgePush(scene) : [];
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
