import type { Selection } from '../analysis.ts';
import { isListed, type ParsedOptions } from '../options.ts';
import { fillPlaceholder, knownValue, mayBeOption, textsOf, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { translateRegex } from './name-patterns.ts';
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
      const names = word === '(' ? readAlternatives() : readNameTest(word, operand);
      if (word === '-prune' && isListed(filters[at] ?? '', '-o -or')) alternatives[alternatives.length - 1] = [];
      else if (!isNegated) alternatives[alternatives.length - 1] ??= names;
      isNegated = isListed(word, '! -not') && !isNegated;
    }
    return alternatives.every((names) => names !== undefined) ? alternatives.flat() : undefined;
  }
  const names = readAlternatives();
  return names?.length ? names : undefined;
}

function readNameTest(test: string, operand = ''): string[] | undefined {
  if (/^-i?name$/.test(test)) return [operand];
  // It is matched against the whole path, so only a fixed ending says something about the name.
  const ending = test === '-regex' ? /^\^?\.[*+](?!.*\.\*)(.*?)\$?$/.exec(operand)?.[1] : undefined;
  return ending ? translateRegex(`${ending.replaceAll(/\\([(|)])/g, '$1')}$`) : undefined;
}

function runFd(run: Run): void {
  const split = run.args.findIndex(({ text }) => /^(?:-[HIuaLsigFp0]*[xX]|--exec(?:-batch)?)$/.test(text));
  const cluster = run.args[split]?.text.match(/^-\w+(?=[xX]$)/) ?? [];
  const args = split < 0 ? run.args : [...run.args.slice(0, split), ...cluster.map(knownValue)];
  const parsed = applyRule(
    { ...run, args },
    {
      operands: 'list',
      patternUnless: '',
      valued:
        '-e -t -d -E -S -j -c -o --owner --color --threads --min-depth --ignore-file --base-directory --search-path --extension --type --max-depth --exclude --size --changed-within --changed-before',
      unsafe: '-x -X --exec --exec-batch',
    },
  );
  const { operands, has } = parsed;
  const starts = has('--base-directory --search-path') ? [UNKNOWN_OUTPUT] : operands.slice(1);
  const picked = select(run, starts.length > 0 ? starts : [knownValue('.')], translateFd(parsed));
  if (split < 0) return run.print(picked);
  const command = run.args.slice(split + 1).filter(({ text }) => text !== ';');
  if (command.some(({ text }) => /\{[./]+\}/.test(text))) run.unknown('runs a command on parts of each path');
  const words = command.some(({ text }) => /\{[./]*\}/.test(text)) ? command : [...command, picked];
  run.launch(words.map((word) => fillPlaceholder(word, '{}', picked)));
}

/** The tests of `find` that pick at least the same files. */
function translateFd({ operands: [pattern], values, value, has }: ParsedOptions<Value>): string[] {
  const readPattern = ({ text }: Value): string[] | undefined =>
    has('-g --glob') ? [text] : has('-F --fixed-strings') ? undefined : translateRegex(text);
  const extensions = values('-e --extension');
  const byExtension = extensions.every(({ known }) => known)
    ? extensions.map(({ text }) => `*.${text.replace(/^\./, '')}`)
    : [];
  const byPattern = pattern?.known && !has('-p --full-path') ? readPattern(pattern) : undefined;
  const names = byExtension.length > 0 ? byExtension : (byPattern ?? []);
  const tests = names.flatMap((name) => ['-o', '-iname', name]).slice(1);
  const depth = value('-d --max-depth');
  const types = textsOf(values('-t --type'));
  return [
    ...(depth?.known ? ['-maxdepth', depth.text] : []),
    ...(types.some((type) => /^e(?:mpty)?$/.test(type)) ? ['-empty'] : []),
    ...(names.length > 1 ? ['(', ...tests, ')'] : tests),
  ];
}
