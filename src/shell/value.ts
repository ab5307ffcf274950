import type { Selection } from './analysis.ts';

/** A word, a variable's value or a program's output, as far as it can be known without running anything. */
export type Value = {
  /** What cannot be known keeps its source text. */
  readonly text: string;
  readonly known: boolean;
  /** The known start of an unknown value. */
  readonly lead?: string;
  /** Though unknown, it cannot turn out to be an option. */
  readonly isOperand?: boolean;
  /** It is unquoted, so it may turn out to be several words. */
  readonly maySplit?: boolean;
  /** It stands for the paths that a `find` picks. */
  readonly selection?: Selection;
  /** It is the content of this file. */
  readonly file?: string;
  /** For the path of a process substitution, what reading it gives. */
  readonly content?: Value;
  /** What each `{}` in the text stands for. */
  readonly filling?: Value;
};

export const UNKNOWN_OUTPUT: Value = { text: '', known: false };

export function knownValue(text: string): Value {
  return { text, known: true };
}

export function unknownValue(text: string): Value {
  return { text, known: false };
}

export function mayBeOption(value: Value): boolean {
  return !value.known && !value.isOperand;
}

export function joinValues(values: readonly Value[], separator = ''): Value {
  const parts = separator ? values : values.filter(({ known, text }) => !known || text !== '');
  if (parts.length === 1) return parts[0] as Value;
  const text = parts.map((part) => part.text).join(separator);
  const firstUnknown = parts.findIndex(({ known }) => !known);
  if (firstUnknown < 0) return knownValue(text);
  const leads = parts.slice(0, firstUnknown + 1).map((part) => (part.known ? part.text : (part.lead ?? '')));
  const lead = leads.join(separator);
  const isOperand = lead ? /^(?:[^-]|--[\w-]+=)/.test(lead) : parts[firstUnknown]?.isOperand;
  return { text, known: false, lead, isOperand };
}

export function sliceValue(value: Value, start: number): Value {
  return { text: value.text.slice(start), known: value.known, lead: value.lead?.slice(start) };
}

/** Puts a value in the place of each placeholder, as `find -exec` and `xargs -I` do. */
export function fillPlaceholder(word: Value, placeholder: string, filling: Value): Value {
  if (!word.text.includes(placeholder)) return word;
  if (word.text === placeholder) return filling;
  const around = word.text.split(placeholder).map((text) => ({ text, known: word.known }));
  const filled = joinValues(around.flatMap((part, index) => (index === 0 ? [part] : [filling, part])));
  return filling.known ? filled : { ...filled, filling };
}

export function textsOf(values: readonly Value[]): string[] {
  return values.map(({ text }) => text);
}
