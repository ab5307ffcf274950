import { MAX_REPEATS } from '../limits.ts';
import { fillPlaceholder, joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { decodeEscapes } from './printing.ts';
import { distrustUnknownWords, parseValues, type ProgramTable, type Run } from './program.ts';

export const REPEATERS: ProgramTable = { 'xargs gxargs': runXargs, parallel: runParallel };

const XARGS_OPTIONS = {
  valued:
    '-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars --process-slot-var',
  attached: '-i -l -e',
  stopAtOperand: true,
};

const PARALLEL_OPTIONS = {
  valued:
    '-a -d -I -j -n -N -L -P -S -C --arg-file --delimiter --jobs --max-args --sshlogin --colsep --joblog --results --delay --timeout --halt --retries --workdir --tagstring',
  flags: '--tag',
  stopAtOperand: true,
};

function runXargs(run: Run): void {
  const { operands, has, value } = parseValues(run.args, XARGS_OPTIONS);
  const command = operands.length > 0 ? operands : [knownValue('echo')];
  const file = value('-a --arg-file');
  if (file) run.read(file);
  if (has('--process-slot-var')) run.unknown('sets a variable');
  distrustUnknownWords(run, run.args.slice(0, run.args.length - operands.length));
  const placeholder = has('-I -J -i --replace') ? value('-I -J -i --replace')?.text || '{}' : undefined;
  const delimiter = has('-0 --null') ? '\0' : value('-d --delimiter')?.text;
  const items = listItems(file ? run.contentOf(file) : run.stdin, delimiter, placeholder !== undefined);
  const size = placeholder ? 1 : Math.max(Number(value('-n --max-args')?.text) || items.length, 1);
  for (let start = 0; start < Math.max(items.length, 1); start += size) {
    const batch = items.slice(start, start + size);
    const fill = (word: Value): Value => fillPlaceholder(word, placeholder ?? '', batch[0] ?? knownValue(''));
    run.launch(placeholder ? command.map(fill) : [...command, ...batch], { stdin: UNKNOWN_OUTPUT });
  }
}

/** GNU parallel gives each line to a shell, with the item quoted. */
function runParallel(run: Run): void {
  const { operands, value, has } = parseValues(run.args, PARALLEL_OPTIONS);
  run.unknown('runs parallel');
  const isSeparator = ({ text }: Value): boolean => /^::::?\+?$/.test(text);
  const split = operands.findIndex(isSeparator);
  const command = split < 0 ? operands : operands.slice(0, split);
  const given = operands.slice(split).filter((word) => !isSeparator(word));
  const input = split < 0 ? run.stdin : undefined;
  const items = operands[split]?.text === ':::' ? given : listItems(input, has('-0 --null') ? '\0' : '\n', true);
  const placeholder = value('-I')?.text || '{}';
  const template = joinValues(command, ' ');
  const line = template.text.includes(placeholder) ? template : joinValues([template, knownValue(placeholder)], ' ');
  const script = fillPlaceholder(line, placeholder, knownValue('"$1"'));
  for (const item of items) {
    run.launchScript(command.length > 0 ? script : item, {
      parameters: [knownValue('sh'), item],
      stdin: UNKNOWN_OUTPUT,
    });
  }
}

function listItems(input: Value | undefined, delimiter: string | undefined, byLine: boolean): Value[] {
  const unknown = [{ text: '{}', known: false, selection: input?.selection, isOperand: input?.isOperand }];
  if (!input?.known) return unknown;
  const unquote = (item: string): string => item.replaceAll(/"([^"]*)"|'([^']*)'|\\(.)/gs, '$1$2$3');
  const items = delimiter
    ? input.text.split(decodeEscapes(delimiter)).filter(Boolean)
    : (input.text.match(byLine ? /\S.*/g : /(?:"[^"\n]*"|'[^'\n]*'|\\.|\S)+/gs) ?? []).map(unquote);
  return items.length > MAX_REPEATS ? unknown : items.map(knownValue);
}
