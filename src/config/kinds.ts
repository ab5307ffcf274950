/** How one setting's text becomes a value. */
export type SettingKind<Value> = {
  readonly default: Value;
  /** What a valid value looks like, for messages and the manual. */
  readonly expects: string;
  /** Nothing for text that is no valid value. */
  parse(text: string): Value | undefined;
  /** Present on enforcement settings, which only a team file can loosen. */
  readonly enforcement?: { readonly strictest: Value; rank(value: Value): number };
};

const BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ...['true', '1', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', '0', 'no', 'off'].map((word) => [word, false] as const),
]);

export function flag(initial: boolean): SettingKind<boolean> {
  return { default: initial, expects: 'true, false', parse: (text) => BOOLEANS.get(text.toLowerCase()) };
}

export function choice<const Word extends string>(words: readonly Word[], initial: NoInfer<Word>): SettingKind<Word> {
  const parse = (text: string): Word | undefined => words.find((word) => word === text.toLowerCase());
  return { default: initial, expects: words.join(', '), parse };
}

export function count(initial: number, least = 0): SettingKind<number> {
  const parse = (text: string): number | undefined =>
    /^\d+$/.test(text) && Number(text) >= least ? Number(text) : undefined;
  return { default: initial, expects: `a whole number from ${least}`, parse };
}

export function freeText(expects: string): SettingKind<string> {
  return { default: '', expects, parse: (text) => text };
}

/** An enforcement setting whose words run from loosest to strictest. */
export function scale<const Word extends string>(words: readonly Word[], initial: NoInfer<Word>): SettingKind<Word> {
  const enforcement = { strictest: words.at(-1) ?? initial, rank: (word: Word) => words.indexOf(word) };
  return { ...choice(words, initial), enforcement };
}

/** An enforcement setting that is on or off. */
export function enforcedFlag(initial: boolean, strictest = true): SettingKind<boolean> {
  return { ...flag(initial), enforcement: { strictest, rank: (value) => Number(value === strictest) } };
}

/** An enforcement setting that is stricter the lower it is. */
export function ceiling(initial: number): SettingKind<number> {
  return { ...count(initial), enforcement: { strictest: 0, rank: (value) => -value } };
}
