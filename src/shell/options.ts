/** Each list is of options with their dashes, separated by spaces: `-o --output`. Any other option is a flag. */
export type OptionSpec = {
  /** Take a value, attached or as the next word. */
  readonly valued?: string;
  /** Short options whose value, if any, is attached: sed's `-i.bak`. */
  readonly attached?: string;
  /** Long flags that would otherwise pass for an abbreviation: `--force` beside `--force-with-lease`. */
  readonly flags?: string;
  /** The first operand ends the options, as for a program that runs another. */
  readonly stopAtOperand?: boolean;
};

export type ParsedOptions<Word = string> = {
  /** In order, with clusters split: `-rf` gives `-r` and `-f`. */
  readonly options: readonly { readonly name: string; readonly value?: Word }[];
  /** Includes those after `--`. */
  readonly operands: readonly Word[];
  /** The operands after `--`; nothing when there is no `--`. */
  readonly afterDashes?: readonly Word[];
  /** Whether any of the options is given, in full or abbreviated: `has('-f --force')`. */
  readonly has: (names: string) => boolean;
  readonly values: (names: string) => Word[];
  /** The last one given. */
  readonly value: (names: string) => Word | undefined;
};

/** Reads arguments as getopt does: in any order, with clusters, abbreviations, `=` and `--`. */
export function parseOptions(args: readonly string[], spec: OptionSpec = {}): ParsedOptions {
  return parseWords(args, spec, String, (word, start) => word.slice(start));
}

/** `parseOptions` for words that carry more than their text. */
export function parseWords<Word>(
  words: readonly Word[],
  spec: OptionSpec,
  textOf: (word: Word) => string,
  sliceWord: (word: Word, start: number) => Word,
): ParsedOptions<Word> {
  const options: { name: string; value?: Word }[] = [];
  let operands: Word[] = [];
  let afterDashes: Word[] | undefined;
  const isAmong = (name: string, names = ''): boolean =>
    isListed(name, names) ||
    (name.startsWith('--') && ` ${names}`.includes(` ${name}`) && !isListed(name, `${spec.flags} ${spec.valued}`));

  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    const text = textOf(word);
    if (text === '--') {
      afterDashes = words.slice(index + 1);
      operands = operands.concat(afterDashes);
      break;
    } else if (text.startsWith('--')) {
      const equals = text.indexOf('=');
      if (equals > 2) options.push({ name: text.slice(0, equals), value: sliceWord(word, equals + 1) });
      else options.push({ name: text, value: isAmong(text, spec.valued) ? words[++index] : undefined });
    } else if (text.startsWith('-') && text !== '-') {
      for (let at = 1; at < text.length; at++) {
        const name = `-${text[at]}`;
        const isValued = isListed(name, spec.valued);
        if (at + 1 < text.length && (isValued || isListed(name, spec.attached))) {
          options.push({ name, value: sliceWord(word, at + 1) });
          break;
        }
        options.push({ name, value: isValued ? words[++index] : undefined });
      }
    } else if (spec.stopAtOperand) {
      operands = words.slice(index);
      break;
    } else {
      operands.push(word);
    }
  }

  const values = (names: string): Word[] =>
    options.flatMap(({ name, value }) => (value !== undefined && isAmong(name, names) ? [value] : []));
  const has = (names: string): boolean => options.some(({ name }) => isAmong(name, names));
  return { options, operands, afterDashes, has, values, value: (names) => values(names).at(-1) };
}

/** Whether a word is in a list separated by spaces. Such lists cost nothing to load, unlike sets. */
export function isListed(word: string, list = ''): boolean {
  return word !== '' && !word.includes(' ') && ` ${list} `.includes(` ${word} `);
}
