import { MAX_PROGRAM_LENGTH } from '../limits.ts';
import { joinValues, knownValue, type Value } from '../value.ts';
import { distrustUnknownWords, parseValues, type Run } from './program.ts';

const OPTIONS = { valued: '-e -f -l --expression --file --line-length', attached: '-i -I' };

/** A delimiter inside brackets does not end a regular expression. There is one way to match, so no backtracking. */
const BRACKETS = String.raw`\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:\w+:\]|(?!\[:\w+:\])[^\]\n]){0,200}\]`;
const regexUntil = (end: string): string => String.raw`(?:\\[^]|${BRACKETS}|(?!${end})[^\\\n[])*${end}`;
const textUntil = (end: string): string => String.raw`(?:\\[^]|(?!${end})[^\\])*${end}`;

export function runSed(run: Run): void {
  // On macOS the suffix of `-i` is a word of its own.
  const isSuffix = ({ text }: Value): boolean => /^(?:\.(?:bak|bk|backup|orig|original|old|tmp))?$/.test(text);
  const args = run.args.filter((word, index) => run.args[index - 1]?.text !== '-i' || !isSuffix(word));
  const { operands, has, values } = parseValues(args, OPTIONS);
  const scriptFiles = values('-f --file');
  const hasScriptOption = has('-e -f --expression --file');
  distrustUnknownWords(run);
  if (has('-l')) run.unknown('gives sed -l, which takes a value on some systems only');
  for (const file of scriptFiles) run.read(file);
  if (scriptFiles.length > 0) run.unknown('runs a sed script from a file');
  readScript(run, joinValues(hasScriptOption ? values('-e --expression') : operands.slice(0, 1), '\n'));
  for (const file of operands.slice(hasScriptOption ? 0 : 1)) {
    if (has('-i -I --in-place')) run.write(file, 'edit');
    else run.read(file);
  }
}

/** Finds the commands that read, write or execute. A script that cannot be followed to its end may hold any of them. */
function readScript(run: Run, { text, known }: Value): void {
  if (text.length > MAX_PROGRAM_LENGTH) return run.unknown('runs a sed script that is too long to check');
  if (!known) run.unknown('runs a sed script that cannot be known beforehand');
  // Compiling the expressions below takes longer than the rest of the analysis.
  if (/^[\d\s,;$pqd]*$/.test(text)) return;
  const address = new RegExp(
    String.raw`(?:[\s\d$,~+!;{}IM]|/${regexUntil('/')}|\\(.)${regexUntil(String.raw`\1`)})*`,
    'y',
  );
  const command = new RegExp(
    [
      String.raw`s(?<s>[^\\\n])${regexUntil(String.raw`\k<s>`)}${textUntil(String.raw`\k<s>`)}[\dgpiImM ]*(?<evaluates>e[\dgpiImMe]*)?`,
      String.raw`y(?<y>[^\\\n])${textUntil(String.raw`\k<y>`)}${textUntil(String.raw`\k<y>`)}`,
      String.raw`(?<verb>[wWrRe])[ \t]*(?<operand>[^\n]*)`,
      String.raw`[aic](?:\\[^]|[^\\\n])*|#[^\n]*|[:btT][ \t]*[^\s;}]*|[pPdDnNgGhHxlqQzF=]|$`,
    ].join('|'),
    'y',
  );
  for (let at = 0; at < text.length; at = command.lastIndex) {
    address.lastIndex = at;
    command.lastIndex = address.test(text) ? address.lastIndex : at;
    const found = command.exec(text)?.groups;
    if (!found) return run.unknown('runs a sed script that is not understood');
    const { verb = '', operand = '', evaluates } = found;
    if (evaluates || verb === 'e') run.unknown('runs commands from sed');
    if (verb === 'e') run.launchScript(knownValue(operand));
    else if (/w/i.test(verb)) run.write({ text: operand, known }, 'replace');
    else if (verb) run.read({ text: operand, known });
  }
}
