import fc from 'fast-check';

export const quote = (text: string) => `'${text.replaceAll("'", String.raw`'\''`)}'`;
const doubleQuote = (text: string) => `"${text.replaceAll(/["$`\\]/g, String.raw`\$&`)}"`;
const toHex = (character: string) => String.raw`\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** Ways to write a word of ASCII text. */
export const quoting = fc.constantFrom<(text: string) => string>(
  quote,
  doubleQuote,
  (text) => `$'${text.replaceAll(/[^a-z]|m/g, toHex)}'`,
  (text) => `${quote(text.slice(0, 2))}${doubleQuote(text.slice(2))}`,
);

type Surround = (script: string, quoted: string, level: number) => string;

/** Each runs the script inside it exactly once, and needs only bash and the usual utilities. */
const SURROUNDS: Surround[] = [
  (script) => `true && { ${script}\n}`,
  (script) => `false || ( ${script}\n)`,
  (script) => `${script}\ntrue`,
  (script) => `if true; then ${script}\nfi`,
  (script) => `for once in 1; do ${script}\ndone`,
  (script) => `case a in a) ${script}\n;; esac`,
  (script, _, level) => `f${level}() { ${script}\n}; f${level}`,
  (script) => `: "$( ${script}\n)"`,
  (script) => `: \${unset_name:-$( ${script}\n)}`,
  (script) => `cat <( ${script}\n)`,
  (script) => `{ ${script}\n} | cat`,
  (script, _, level) => `bash <<'END${level}'\n${script}\nEND${level}`,
  (_, quoted) => `bash -c ${quoted}`,
  (_, quoted) => `env A=1 nice -n 1 bash --norc -o pipefail -c ${quoted}`,
  (_, quoted) => `command eval ${quoted}`,
  (_, quoted) => `bash <<< ${quoted}`,
  (_, quoted) => `printf '%s\\n' ${quoted} | bash`,
  (_, quoted) => `script=${quoted}; eval "$script"`,
  (_, quoted) => `(trap ${quoted} EXIT)`,
  (_, quoted) => `echo a | xargs bash -c ${quoted}`,
];

/** A function that buries a script under several layers of syntax, wrappers and quoting. */
export const burying = fc
  .array(fc.tuple(fc.constantFrom(...SURROUNDS), quoting), { maxLength: 4 })
  .map(
    (layers) => (script: string) =>
      layers.reduce((inner, [surround, toWord], level) => surround(inner, toWord(inner), level), script),
  );
