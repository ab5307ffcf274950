import { isListed, type ParsedOptions } from '../options.ts';
import { knownValue, textsOf, type Value } from '../value.ts';
import { distrustUnknownWords, parseValues, type Program, type ProgramRule, type Run } from './program.ts';

export function applyProgram(run: Run, program: Program): void {
  if (typeof program === 'function') program(run);
  else applyRule(run, program);
}

/** Records what a rule says about a run, and returns its parsed arguments for any code that knows more. */
export function applyRule(run: Run, rule: ProgramRule): ParsedOptions<Value> {
  const { reads = '', writes = '', unsafe = '', patternUnless, maxOperands = Infinity } = rule;
  const parsed = parseValues(run.args, { ...rule, valued: `${rule.valued ?? ''} ${reads} ${writes}` });
  const { operands, has, values } = parsed;
  const files = patternUnless === undefined || has(patternUnless) ? operands : operands.slice(1);
  if (rule.operands) for (const file of files) run[rule.operands](file);
  if (rule.operands === 'list' && files.length === 0) run.list(knownValue('.'));
  for (const file of values(reads)) run.read(file);
  for (const file of values(writes)) if (file.text !== '-') run.write(file, 'replace');
  if (rule.filters && files.length === 0 && run.stdin?.selection && !has('-o -c -b -H')) run.print(run.stdin);

  const [first = '', second = ''] = textsOf(operands);
  const findSubcommand = (names?: string): string | undefined =>
    [`${first}.${second}`, first].find((name) => !first.includes('.') && isListed(name, names));
  const outward = rule.outward === '*' ? '' : findSubcommand(rule.outward);
  const isReport = rule.reports === undefined || findSubcommand(rule.reports) !== undefined;
  if (outward !== undefined) run.outward(`${run.program} ${outward.replace('.', ' ')}`.trim());
  if (rule.opaque || !isReport || has(unsafe) || operands.length > maxOperands) {
    run.unknown(`runs ${run.program}${isReport ? '' : ` ${first}`}`.trim());
  } else if (unsafe || writes || rule.reports || maxOperands < Infinity) distrustUnknownWords(run);
  return parsed;
}
