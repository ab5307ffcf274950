import { MAX_PROGRAM_LENGTH } from '../limits.ts';
import { joinValues, knownValue, type Value } from '../value.ts';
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
  for (const file of values('-f --file')) run.read(file);
  const isReadable = script.text.length <= MAX_PROGRAM_LENGTH;
  if (hasOtherOption || !script.known || !isReadable || reachesOut(script.text)) {
    run.unknown('runs an awk program that may write or run commands');
    if (isReadable) recordLiteralEffects(run, script);
  }
  for (const file of operands.slice(hasScriptOption ? 0 : 1).filter(({ text }) => !/^\w+=/.test(text))) {
    if (inPlace) run.write(file, 'edit');
    else run.read(file);
  }
}

/** `system("command")` and `print > "file"`. */
function recordLiteralEffects(run: Run, { text, known }: Value): void {
  for (const [, command = ''] of text.matchAll(/\bsystem\s*\(\s*"((?:\\.|[^"\\])*)"\s*\)/g)) {
    run.launchScript(knownValue(command.replaceAll(/\\(["\\])/g, '$1')));
  }
  const redirect = /\bprintf?\b(?:"[^"]*"|[^;}>"(]|\([^()]*\)){0,300}(>>?)\s*"([^"]+)"\s*(?:[;}\n]|$)/g;
  for (const [, arrows, file = ''] of text.matchAll(redirect)) {
    run.write({ text: file, known }, arrows === '>' ? 'replace' : 'append');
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
