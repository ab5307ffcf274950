import { DEFAULT_SEPARATORS, type Scope } from '../scope.ts';
import type { ParameterExpansionPart, Word } from '../syntax.ts';
import { joinValues, knownValue, type Value } from '../value.ts';
import type { Frame } from '../walk/frame.ts';
import { compilePattern, hasWildcard, unescapePattern } from './patterns.ts';

/** Trimming tries every length, so it is left unknown for longer text. */
const MAX_TRIMMED_LENGTH = 300;

export type OperandReader = { readonly text: (word: Word) => Value; readonly pattern: (word: Word) => Value };

/** The elements that `$name` stands for: none if it is unset, several for `$@`, and nothing if it is unknown. */
export function lookUpParameter(
  name: string,
  scope: Scope,
  frame: Frame,
  index?: string,
): readonly Value[] | undefined {
  const { parameters, cwd } = scope;
  if (name === '@' || name === '*') return parameters?.slice(1);
  if (/^\d+$/.test(name)) return pickElement(parameters, Number(name));
  if (/^[?$!#]$|^(?:RANDOM|PPID|UID|SECONDS)$/.test(name)) return [{ text: `$${name}`, known: false, isOperand: true }];
  if (frame.report.untracked.has(name)) return undefined;
  if (name === 'IFS') return scope.variables.get(name) ?? [DEFAULT_SEPARATORS];
  const values = scope.variables.get(name) ?? (name === 'PWD' && cwd !== undefined ? [knownValue(cwd)] : undefined);
  if (index === '@' || index === '*') return values;
  return /^\d*$/.test(index ?? '') ? pickElement(values, Number(index ?? 0)) : undefined;
}

/** Works out `${name%suffix}` and `${name/old/new}`, and gives the word of `${name:-word}` when that applies. */
export function expandParameter(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  scope: Scope,
  frame: Frame,
  read: OperandReader,
): readonly Value[] | Word | undefined {
  const values = prefix ? undefined : lookUpParameter(parameter, scope, frame, index?.text);
  if (!values || !operation) return values;
  if (operation.type === 'Default' && operation.operator.endsWith('?')) return values;
  const { text, known } = joinValues(values, ' ');
  if (!known) return undefined;
  if (operation.type === 'Default') {
    const isMissing = operation.operator.startsWith(':') ? text === '' : values.length === 0;
    if (operation.operator.endsWith('+')) return isMissing ? [] : operation.operand;
    return isMissing ? operation.operand : values;
  }
  if (values.length > 1 || text.length > MAX_TRIMMED_LENGTH) return undefined;
  if (operation.type === 'Remove') {
    const pattern = read.pattern(operation.operand);
    const isUsable = pattern.known && pattern.text.length <= MAX_TRIMMED_LENGTH;
    return isUsable ? [knownValue(trim(text, operation.operator, pattern.text))] : undefined;
  }
  if (operation.type !== 'Replace' || !/^\/\/?$/.test(operation.operator)) return undefined;
  const [pattern, replacement] = [read.pattern(operation.pattern), read.text(operation.replacement)];
  const isLiteral = pattern.known && pattern.text !== '' && !hasWildcard(pattern.text);
  if (!isLiteral || !replacement.known || replacement.text.includes('&')) return undefined;
  const method = operation.operator === '/' ? 'replace' : 'replaceAll';
  return [knownValue(text[method](unescapePattern(pattern.text), () => replacement.text))];
}

/** An unknown element may be any number of words, which moves the ones after it. */
function pickElement(values: readonly Value[] | undefined, position: number): readonly Value[] | undefined {
  const isShifted = values && position >= values.length && values.slice(1).some(({ known }) => !known);
  return isShifted ? undefined : values?.slice(position, position + 1);
}

function trim(text: string, operator: string, pattern: string): string {
  const matches = compilePattern(pattern);
  const lengths = Array.from({ length: text.length + 1 }, (_, length) => length);
  if (operator.length === 2) lengths.reverse();
  if (operator.startsWith('#')) return text.slice(lengths.find((length) => matches(text.slice(0, length))) ?? 0);
  return text.slice(0, text.length - (lengths.find((length) => matches(text.slice(text.length - length))) ?? 0));
}
