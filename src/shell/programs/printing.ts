import { MAX_COMMAND_BYTES } from '../limits.ts';
import { joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

export function formatEcho(args: readonly Value[]): Value {
  const found = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const start = found < 0 ? args.length : found;
  const flags = joinValues(args.slice(0, start)).text;
  const line = joinValues(args.slice(start), ' ');
  if (line.selection) return line;
  const text = /e[^E]*$/.test(flags) ? decodeEscapes(line.text) : line.text;
  return joinValues([{ ...line, text }, knownValue(flags.includes('n') ? '' : '\n')]);
}

/** Only `%s`, `%b` and `%%` are worked out. */
export function formatPrintf([format = UNKNOWN_OUTPUT, ...args]: readonly Value[]): Value {
  if (format.text.length * args.length > MAX_COMMAND_BYTES) return UNKNOWN_OUTPUT;
  const parts = format.text.split(/(%[-+ #\d.*]{0,20}[a-zA-Z%])/);
  const printed: Value[] = [];
  let next = 0;
  do {
    for (const [index, part] of parts.entries()) {
      if (index % 2 === 0) printed.push({ text: decodeEscapes(part), known: format.known });
      else if (part === '%%') printed.push(knownValue('%'));
      else {
        const value = args[next++] ?? knownValue('');
        const text = part === '%b' ? decodeEscapes(value.text) : value.text;
        printed.push({ text, known: value.known && /^%[sb]$/.test(part) });
      }
    }
  } while (next > 0 && next < args.length);
  return joinValues(printed);
}

export function decodeEscapes(text: string): string {
  return text.replaceAll(
    /\\(?:x([\da-f]{1,2})|(0?[0-7]{1,3})|(.))/gis,
    (whole, hex?: string, octal?: string, letter = '') => {
      if (hex ?? octal) return String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal ?? '', 8));
      return ESCAPES[letter as string] ?? whole;
    },
  );
}
