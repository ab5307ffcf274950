/** A kind of command that is stopped whatever the state of the machine. */
export type CommandRule = {
  readonly id: string;
  /** What it does, as a card says it. */
  readonly reason: string;
  readonly safer?: string;
  /**
   * Each is a program, then its leading words in order, all as regular expressions. `**` stands for any words and `$`
   * for the end. `-f|--force` must be among the options, and `!--list` must not.
   */
  readonly patterns: readonly string[];
  /** Patterns that make the command harmless after all. */
  readonly unless?: readonly string[];
};

export type Command = { readonly program: string; readonly args: readonly string[] };

/** A word that follows an option may be that option's value, so a pattern may pass over it. */
type Word = { readonly text: string; readonly mayBeValue: boolean };

const DRY_RUN = /^--?(?:dry[-_]?run|pretend|preview-only|what-?if|noop|no-act)(?:=(?!false$|none$|0$).*)?$/i;

const compiled = new Map<string, RegExp>();

export function findRule(rules: readonly CommandRule[], command: Command): CommandRule | undefined {
  const fits = (pattern: string): boolean => matchesPattern(pattern, command);
  return rules.find(({ patterns, unless }) => patterns.some(fits) && !unless?.some(fits));
}

/** True when the program only describes itself, or what it would do. */
export function isRehearsal(args: readonly string[]): boolean {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  // Elsewhere `-h` often names a host.
  return options.at(-1) === '-h' || options.some((arg) => /^--?help$/.test(arg) || DRY_RUN.test(arg));
}

export function namesProgram(pattern: string, program: string): boolean {
  return matchesWord(pattern.split(' ', 1)[0] ?? '', program);
}

export function matchesPattern(pattern: string, { program, args }: Command): boolean {
  if (!namesProgram(pattern, program)) return false;
  const parts = pattern.split(' ').slice(1);
  const isOption = (part: string): boolean => /^!?-/.test(part);
  const optionsFit = parts
    .filter(isOption)
    .every((part) => (part.startsWith('!') ? !hasOption(args, part.slice(1)) : hasOption(args, part)));
  const words = args.flatMap((text, index) =>
    text.startsWith('-') ? [] : [{ text, mayBeValue: /^-[^=]*$/.test(args[index - 1] ?? '') }],
  );
  return (
    optionsFit &&
    matchesWords(
      parts.filter((part) => !isOption(part)),
      words,
    )
  );
}

/** `spellings` is such as `-f|--force`. A single letter also counts inside a cluster. */
function hasOption(args: readonly string[], spellings: string): boolean {
  return spellings.split('|').some((spelling) => {
    const inCluster = (arg: string): boolean => /^-[a-zA-Z]{2,5}$/.test(arg) && arg.includes(spelling.slice(1));
    const hasValue = (arg: string): boolean => arg.startsWith(`${spelling}=`) && arg !== `${spelling}=false`;
    return args.some((arg) => arg === spelling || hasValue(arg) || (spelling.length === 2 && inCluster(arg)));
  });
}

/** Tracks every place in the pattern that the words so far could have reached, so the time is linear. */
function matchesWords(parts: readonly string[], words: readonly Word[]): boolean {
  const widen = (place: number): number[] => (parts[place] === '**' ? [place, place + 1] : [place]);
  let places = widen(0);
  for (const { text, mayBeValue } of words) {
    if (places.includes(parts.length)) return true;
    const next = places.flatMap((place) => {
      const part = parts[place] ?? '';
      if (part === '**') return widen(place);
      return [...(mayBeValue ? [place] : []), ...(part !== '$' && matchesWord(part, text) ? widen(place + 1) : [])];
    });
    places = [...new Set(next)];
  }
  return places.some((place) => place === parts.length || parts[place] === '$');
}

function matchesWord(part: string, word: string): boolean {
  const expression = compiled.get(part) ?? new RegExp(`^(?:${part})$`, 'is');
  compiled.set(part, expression);
  return expression.test(word);
}
