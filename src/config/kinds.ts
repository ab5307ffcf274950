/** How one setting's text becomes a value. */
export type SettingKind<Value> = {
  readonly default: Value;
  /** What a valid value looks like, for messages and the manual. */
  readonly expects: string;
  /** Nothing for text that is no valid value. */
  parse(text: string): Value | undefined;
  /** Stands in for a value that cannot be read, which may have been meant as this one. */
  readonly safest?: Value;
  /** Higher is stricter. Present on enforcement settings, which only a team file can loosen. */
  rank?(value: Value): number;
};

const BOOLEANS: ReadonlyMap<string, boolean> = new Map([
  ...['true', '1', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', '0', 'no', 'off'].map((word) => [word, false] as const),
]);

export function flag(initial: boolean, safest?: boolean): SettingKind<boolean> {
  return { default: initial, safest, expects: 'true, false', parse: (text) => BOOLEANS.get(text.toLowerCase()) };
}

export function choice<const Word extends string>(words: readonly Word[], initial: NoInfer<Word>): SettingKind<Word> {
  const parse = (text: string): Word | undefined => words.find((word) => word === text.toLowerCase());
  return { default: initial, expects: words.join(', '), parse };
}

export function count(initial: number, least = 0): SettingKind<number> {
  const parse = (text: string): number | undefined =>
    /^\d{1,15}$/.test(text) && Number(text) >= least ? Number(text) : undefined;
  return { default: initial, expects: `a whole number from ${least}`, parse };
}

/** A name alone: npm would also take an address, a path or an option in its place. */
export function packageName(): SettingKind<string> {
  const parse = (text: string): string | undefined =>
    /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/.test(text) && !/\.(?:tgz|tar|tar\.gz)$/i.test(text) ? text : undefined;
  return { default: '', safest: '', expects: 'an npm package name', parse };
}

/** An enforcement setting whose words run from loosest to strictest. */
export function scale<const Word extends string>(words: readonly Word[], initial: NoInfer<Word>): SettingKind<Word> {
  return { ...choice(words, initial), safest: words.at(-1), rank: (word) => words.indexOf(word) };
}

/** An enforcement setting that is on or off. */
export function enforcedFlag(initial: boolean, strictest = true): SettingKind<boolean> {
  return { ...flag(initial, strictest), rank: (value) => Number(value === strictest) };
}

/** An enforcement setting that is stricter the lower it is. */
export function ceiling(initial: number): SettingKind<number> {
  return { ...count(initial), safest: 0, rank: (value) => -value };
}
