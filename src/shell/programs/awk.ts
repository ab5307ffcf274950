import { joinValues, knownValue } from '../value.ts';
import { distrustUnknownWords, parseValues, type Run } from './program.ts';

const OPTIONS = { valued: '-F -v -f -e -i --field-separator --assign --file --source --include', stopAtOperand: true };

/** Strings, comments, and regular expressions where a slash cannot be a division. */
const INERT = /"(?:\\.|[^"\\\n])*"|#.*|(?<=(?:^|[{}(,;!~&|=\n])[ \t]{0,20})\/(?:\\.|[^/\\\n])+\//g;

export function runAwk(run: Run): void {
  const { operands, options, has, values } = parseValues(run.args, OPTIONS);
  const hasScriptOption = has('-f -e --file --source');
  const script = joinValues(hasScriptOption ? values('-e --source') : operands.slice(0, 1), '\n');
  const inPlace = values('-i --include').some(({ text }) => text.startsWith('inplace'));
  const hasOtherOption = options.some(({ name }) => !/^(?:-[Fve]|--(?:field-separator|assign|source))$/.test(name));
  distrustUnknownWords(run, run.args.slice(0, run.args.length - operands.length));
  if (hasOtherOption || !script.known || reachesOut(script.text))
    run.unknown('runs an awk program that may write or run commands');

  for (const [, command = ''] of script.text.matchAll(/\bsystem\s*\(\s*"((?:\\.|[^"\\])*)"\s*\)/g)) {
    run.launchScript(knownValue(command.replaceAll(/\\(["\\])/g, '$1')));
  }
  for (const [, arrows, file = ''] of script.text.matchAll(
    /\bprintf?\b(?:"[^"]*"|[^;}>"(]|\([^()]*\)){0,300}(>>?)\s*"([^"]+)"\s*(?:[;}\n]|$)/g,
  )) {
    run.write({ text: file, known: script.known }, arrows === '>' ? 'replace' : 'append');
  }
  for (const file of operands.slice(hasScriptOption ? 0 : 1).filter(({ text }) => !/^\w+=/.test(text))) {
    if (inPlace) run.write(file, 'edit');
    else run.read(file);
  }
}

function reachesOut(script: string): boolean {
  if (/system|getline|ARGV|@\s*\w/.test(script)) return true;
  const stripped = script.replaceAll(INERT, '0');
  // A slash that is left over could start a regular expression that holds a quote.
  const isAmbiguous = /\/.*\//.test(stripped);
  const statements = isAmbiguous ? [script] : stripped.split(/[;}]/);
  return statements.some((statement) => {
    const start = statement.indexOf('print');
    return start >= 0 && /[>|]/.test(statement.slice(start).replaceAll('||', ''));
  });
}
