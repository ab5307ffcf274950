import { isListed, type ParsedOptions } from '../options.ts';
import { knownValue, textsOf, type Value } from '../value.ts';
import { distrustUnknownWords, parseValues, type Program, type ProgramRule, type Run } from './program.ts';

export function applyProgram(run: Run, program: Program): void {
  if (typeof program === 'function') program(run);
  else applyRule(run, program);
}

/** Records what a rule says about a run, and returns its parsed arguments for any code that knows more. */
export function applyRule(run: Run, rule: ProgramRule): ParsedOptions<Value> {
  const { reads = '', writes = '', unsafe, reports, maxOperands } = rule;
  const parsed = parseValues(run.args, { ...rule, valued: `${rule.valued ?? ''} ${reads} ${writes}` });
  const { operands, afterDashes = [] } = parsed;
  recordFiles(run, rule, parsed);

  const outward = rule.outward === '*' ? '' : rule.outward && findSubcommand(operands, rule.outward);
  if (outward !== undefined) run.outward(`${run.program} ${outward.replace('.', ' ')}`.trim());
  if (reports !== undefined && !isReport(run, rule))
    run.unknown(`runs ${run.program} ${operands[0]?.text ?? ''}`.trim());
  else if (rule.opaque || operands.length > (maxOperands ?? Infinity) || hasUnsafeOption(run, rule, parsed)) {
    run.unknown(`runs ${run.program}`);
  } else if (unsafe || writes || reports || maxOperands !== undefined) {
    distrustUnknownWords(run, run.args.slice(0, run.args.length - afterDashes.length));
  }
  return parsed;
}

function recordFiles(run: Run, rule: ProgramRule, { operands, has, values }: ParsedOptions<Value>): void {
  const files = rule.patternUnless === undefined || has(rule.patternUnless) ? operands : operands.slice(1);
  if (rule.operands) for (const file of files) run[rule.operands](file);
  if (rule.operands === 'list' && files.length === 0) run.list(knownValue('.'));
  for (const file of values(rule.reads ?? '')) run.read(file);
  for (const file of values(rule.writes ?? '')) if (file.text !== '-') run.write(file, 'replace');
  if (rule.filters && files.length === 0 && run.stdin?.selection && !has('-o -c -b -H')) run.print(run.stdin);
}

function findSubcommand(words: readonly Value[], names = ''): string | undefined {
  const [first = '', second = ''] = textsOf(words.slice(0, 2));
  return [`${first}.${second}`, first].find((name) => !first.includes('.') && isListed(name, names));
}

/** After an option that the rule does not know, what looks like the subcommand may be that option's value. */
function isReport({ args }: Run, { valued, reports }: ProgramRule): boolean {
  const skipOptions = (words: readonly Value[]): readonly Value[] => {
    const { options, operands } = parseValues(words, { valued, stopAtOperand: true });
    return options.every(({ value }) => value !== undefined) ? operands : [];
  };
  const [first, ...rest] = skipOptions(args);
  return first !== undefined && findSubcommand([first, ...skipOptions(rest)], reports) !== undefined;
}

/** Programs that share a rule differ a little, so an option also counts where it was taken for another's value. */
function hasUnsafeOption(
  { args }: Run,
  { unsafe = '', writes = '', flags }: ProgramRule,
  parsed: ParsedOptions<Value>,
): boolean {
  if (!unsafe && !writes) return false;
  const words = new Set(args);
  const taken = parsed.options.flatMap(({ value }) =>
    value && words.has(value) && /^--?\w/.test(value.text) ? [value] : [],
  );
  return parsed.has(unsafe) || parseValues(taken, { flags }).has(`${unsafe} ${writes}`);
}
