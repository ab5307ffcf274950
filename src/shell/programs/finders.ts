import type { Selection } from '../analysis.ts';
import { isListed } from '../options.ts';
import { fillPlaceholder, knownValue, mayBeOption, textsOf, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import type { ProgramTable, Run } from './program.ts';

export const FINDERS: ProgramTable = { 'find gfind': runFind, 'fd fdfind': runFd };

const VALUED_TEST =
  /^-(?:i?(?:name|path|wholename|lname|regex)|x?type|[acmB](?:time|min|newer)|newer\w*|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|m(?:ax|in)depth|regextype|printf)$/;

function runFind(run: Run): void {
  const args = run.args.slice(
    Math.max(
      run.args.findIndex(({ text }) => !/^-(?:[HLPEXdsx]+|O\d|-)$/.test(text)),
      0,
    ),
  );
  const found = args.findIndex(({ text }) => /^[-(!]/.test(text));
  const start = found < 0 ? args.length : found;
  const roots = start > 0 ? args.slice(0, start) : [knownValue('.')];
  const filters: string[] = [];
  for (const root of roots) run.list(root);
  if (roots.some(mayBeOption)) run.unknown('gives find a word that cannot be known beforehand');
  // An action applies to what the tests before it let through.
  const pick = (): Value => select(run, roots, [...filters, ...listDepthLimits(args, filters)]);

  let printsPaths = true;
  for (let index = start; index < args.length; index++) {
    const word = args[index] as Value;
    const { text } = word;
    if (isListed(text, '-exec -execdir -ok -okdir')) {
      const end = findCommandEnd(args, index);
      const picked = pick();
      const command = args.slice(index + 1, end).map((part) => fillPlaceholder(part, '{}', picked));
      run.launch(command, { folder: text.endsWith('dir') ? UNKNOWN_OUTPUT : undefined, stdin: UNKNOWN_OUTPUT });
      [index, printsPaths] = [end, false];
    } else if (text === '-delete') run.remove(pick(), false);
    else if (/^-f(?:print[0f]?|ls)$/.test(text)) run.write(args[++index] ?? knownValue(''), 'replace');
    else if (VALUED_TEST.test(text)) {
      const operand = args[++index];
      if (operand && mayBeOption(operand) && operand.maySplit)
        run.unknown('gives find a word that cannot be known beforehand');
      if (text === '-printf') printsPaths = false;
      else filters.push(text, operand?.text ?? '');
    } else if (!word.known || text === '-files0-from') run.unknown('gives find a word that cannot be known beforehand');
    else if (!/^-print0?$/.test(text)) filters.push(text);
  }
  run.print(printsPaths ? pick() : UNKNOWN_OUTPUT);
}

/** These hold for the whole expression, wherever they stand. */
function listDepthLimits(args: readonly Value[], filters: readonly string[]): string[] {
  return ['-maxdepth', '-mindepth'].flatMap((name) => {
    const index = filters.includes(name) ? -1 : args.findIndex(({ text }) => text === name);
    return index < 0 ? [] : textsOf(args.slice(index, index + 2));
  });
}

function findCommandEnd(args: readonly Value[], from: number): number {
  let end = from + 1;
  while (end < args.length && args[end]?.text !== ';' && !(args[end]?.text === '+' && args[end - 1]?.text === '{}'))
    end++;
  return end;
}

function select(run: Run, starts: readonly Value[], filters: readonly string[]): Value {
  const roots = starts.flatMap((start) => run.resolve(start) ?? []);
  const selection: Selection = { roots, filters, names: listNames(filters) };
  return {
    text: '{}',
    known: false,
    isOperand: true,
    selection: roots.length === starts.length ? selection : undefined,
  };
}

/** Reads `a b -o c` as alternatives, each of which must test the name or be pruned. */
function listNames(filters: readonly string[]): string[] | undefined {
  let at = 0;
  function readAlternatives(): string[] | undefined {
    const alternatives: (string[] | undefined)[] = [undefined];
    let isNegated = false;
    while (at < filters.length) {
      const word = filters[at++] ?? '';
      if (word === ')') break;
      if (isListed(word, '-o -or ,')) alternatives.push(undefined);
      const operand = VALUED_TEST.test(word) ? filters[at++] : undefined;
      const names = word === '(' ? readAlternatives() : /^-i?name$/.test(word) ? [operand ?? ''] : undefined;
      if (word === '-prune' && isListed(filters[at] ?? '', '-o -or')) alternatives[alternatives.length - 1] = [];
      else if (!isNegated) alternatives[alternatives.length - 1] ??= names;
      isNegated = isListed(word, '! -not') && !isNegated;
    }
    return alternatives.every((names) => names !== undefined) ? alternatives.flat() : undefined;
  }
  const names = readAlternatives();
  return names?.length ? names : undefined;
}

function runFd(run: Run): void {
  const split = run.args.findIndex(({ text }) => /^(?:-[HIuaLsigFp0]*[xX]|--exec(?:-batch)?)$/.test(text));
  const args = split < 0 ? run.args : run.args.slice(0, split);
  const { operands, values, has } = applyRule(
    { ...run, args },
    {
      operands: 'list',
      patternUnless: '',
      valued: '-e -t -d -E -S -j -c --extension --type --max-depth --exclude --size --changed-within --changed-before',
      unsafe: '-x -X --exec --exec-batch',
    },
  );
  const extensions = values('-e --extension').map(({ text }) => `*.${text}`);
  const starts = has('--base-directory --search-path') ? [UNKNOWN_OUTPUT] : operands.slice(1);
  const { selection, ...rest } = select(run, starts.length > 0 ? starts : [knownValue('.')], []);
  const names = extensions.length > 0 ? extensions : undefined;
  const picked = { ...rest, selection: selection && { ...selection, filters: textsOf(args), names } };
  if (split < 0) return run.print(picked);
  const command = run.args.slice(split + 1).filter(({ text }) => text !== ';');
  if (command.some(({ text }) => /\{[./]+\}/.test(text))) run.unknown('runs a command on parts of each path');
  const words = command.some(({ text }) => /\{[./]*\}/.test(text)) ? command : [...command, picked];
  run.launch(words.map((word) => fillPlaceholder(word, '{}', picked)));
}
