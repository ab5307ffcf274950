import { DEFAULT_SEPARATORS, type Scope } from '../scope.ts';
import { joinValues, knownValue, type Value } from '../value.ts';
import type { Frame } from '../walk/frame.ts';
import { expandGlob } from './glob.ts';
import { escapePattern } from './patterns.ts';

/** A stretch of an expanded word. */
export type Piece = {
  readonly value: Value;
  /** Unquoted text may hold a pattern, and the result of an unquoted expansion is also split into words. */
  readonly quoting: 'quoted' | 'bare' | 'expanded';
  /** It is a later element of `"$@"` or an array. */
  readonly startsWord?: boolean;
};

/** Splits a word's pieces into arguments and expands the patterns in them. */
export function splitFields(pieces: readonly Piece[], scope: Scope, frame: Frame): Value[] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.startsWord) fields.push([]);
    const { value, quoting } = piece;
    if (quoting !== 'expanded') fields.at(-1)?.push(piece);
    else {
      for (const [index, part] of splitValue(value, scope).entries()) {
        if (index > 0) fields.push([]);
        if (!part.known || part.text !== '') fields.at(-1)?.push({ value: part, quoting });
      }
    }
  }
  return fields.flatMap((field) => (field.length === 0 ? [] : finishField(field, scope, frame)));
}

/** The pieces as a pattern, in which quoted characters stand for themselves. */
export function joinPattern(pieces: readonly Piece[]): Value {
  return joinValues(
    pieces.map(({ value, quoting }) => (quoting === 'quoted' ? { ...value, text: escapePattern(value.text) } : value)),
  );
}

function splitValue(value: Value, { variables }: Scope): Value[] {
  const separators = variables.get('IFS')?.[0] ?? DEFAULT_SEPARATORS;
  if (!separators.known) return [{ text: value.text, known: false }];
  if (!value.known) {
    // In `command="rm -rf $target"; $command`, the first words are known.
    const lead = value.lead?.slice(0, value.lead.lastIndexOf(' ') + 1) ?? '';
    if (lead === '' || !value.text.startsWith(lead)) return [value];
    const rest = { text: value.text.slice(lead.length), known: false, lead: value.lead?.slice(lead.length) };
    return [...lead.trimEnd().split(/\s+/).map(knownValue), rest];
  }
  const members = separators.text.replaceAll(/[\\\]^-]/g, String.raw`\$&`);
  return value.text.split(new RegExp(`[${members}]+`), 100_000).map(knownValue);
}

function finishField(field: readonly Piece[], scope: Scope, frame: Frame): Value[] {
  const joined = joinValues(field.map(({ value }) => value));
  if (!joined.known) {
    // Splitting could make an option of any part of it.
    const maySplit = field.some(({ value, quoting }) => quoting === 'expanded' && !value.known && !value.isOperand);
    return [maySplit ? { ...joined, isOperand: false, maySplit } : joined];
  }
  const mayMatch = field.some(({ value, quoting }) => quoting !== 'quoted' && /[*?[]/.test(value.text));
  return mayMatch && !frame.remote ? expandGlob(joinPattern(field).text, scope.cwd, frame.report) : [joined];
}
