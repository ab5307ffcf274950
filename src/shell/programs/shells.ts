import { isListed } from '../options.ts';
import { isStream } from '../paths.ts';
import { knownValue, sliceValue, UNKNOWN_OUTPUT } from '../value.ts';
import { distrustUnknownWords, type ProgramTable, type Run } from './program.ts';

export const SHELLS: ProgramTable = { 'sh bash dash ash zsh ksh mksh rbash fish csh tcsh': runShell };

function runShell(run: Run): void {
  const { args, program } = run;
  let flags = '';
  let index = 0;
  for (let word = args[0]; word && /^[-+]/.test(word.text); word = args[index]) {
    const { text } = word;
    index++;
    if (text === '--' || text === '-') break;
    if (text.startsWith('--command=')) run.launchScript(sliceValue(word, '--command='.length));
    if (text === '--command') flags += 'c';
    if (isListed(text, '--rcfile --init-file')) index++;
    if (text.startsWith('--')) {
      if (!isListed(text, '--login --noprofile --norc --posix')) run.unknown(`runs ${program} ${text}`);
      continue;
    }
    // In a cluster, each `o` takes one of the next words.
    index += text.match(/o/gi)?.length ?? 0;
    flags += text[0] === '-' ? text : text.replaceAll('n', 'N');
  }
  distrustUnknownWords(run, args.slice(0, index));
  if (/[iakO]/.test(flags) || /fish|csh/.test(program)) run.unknown(`runs ${program}`);

  const [first, ...rest] = args.slice(index);
  if (flags.includes('c')) {
    if (first) run.launchScript(first, { parameters: rest.length > 0 ? rest : [knownValue(program)] });
  } else if (first && !flags.includes('s')) {
    run.read(first);
    if (flags.includes('n') && !/[Ni]/.test(flags)) return;
    if (!isStream(first.text)) run.unknown(`runs the script ${first.text}`);
    const script = run.contentOf(first);
    if (script.text || isStream(first.text)) run.launchScript(script, { parameters: [first, ...rest] });
  } else if (run.stdin?.text) {
    run.launchScript(run.stdin, { parameters: [knownValue(program), ...args.slice(index)], stdin: UNKNOWN_OUTPUT });
  } else run.unknown('runs text that cannot be known beforehand');
}
