import { quoteWord } from '../../entry/paqad-command.ts';
import { parseOptions } from '../../shell/options.ts';
import type { Hit, Scene } from '../scene.ts';

/** Programs that hand a command on to be run elsewhere. */
export async function judgeRelayed({ invocation: { program, args, cwd: own }, judgeNested }: Scene): Promise<Hit[]> {
  if (program === 'shx') return judgeNested(args.map(quoteWord).join(' '), own);
  if (/^(?:heroku|railway)$/.test(program) && args[0] === 'run') {
    const { operands } = parseOptions(args.slice(1), { valued: '-a --app -r -s -e', stopAtOperand: true });
    return judgeNested(operands.join(' '), undefined);
  }
  if (program === 'tmux' && /^(?:new|neww|splitw?|send|run)(?:-|$)/.test(args[0] ?? '')) {
    const { operands, value } = parseOptions(args.slice(1), { valued: '-s -t -n -c -e -x -y -l', stopAtOperand: true });
    // Keys go to a shell whose folder is not known.
    const cwd = args[0]?.startsWith('send') || value('-c') ? undefined : own;
    return judgeNested(operands.filter((word) => !/^(?:Enter|C-m)$/.test(word)).join(' '), cwd);
  }
  return [];
}
