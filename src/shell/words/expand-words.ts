import { spend } from '../report.ts';
import type { Scope } from '../scope.ts';
import type { SyntaxNode, Word, WordPart } from '../syntax.ts';
import { fillPlaceholder, joinValues, knownValue, unknownValue, type Value } from '../value.ts';
import { descend, recordIn, type Frame } from '../walk/frame.ts';
import { expandBraces, type Token } from './braces.ts';
import { walkEmbedded, walkSubstitution } from './embedded.ts';
import { joinPattern, splitFields, type Piece } from './fields.ts';
import { expandParameter, lookUpParameter } from './parameters.ts';

/** The arguments that words become, in the shell's order: braces, `~`, substitutions, splitting, patterns. */
export function expandWords(words: readonly Word[], scope: Scope, frame: Frame): Value[] {
  const { filling } = frame;
  const values = words.flatMap((word) => {
    const { parts, text } = word;
    spend(frame.report, 'words');
    if (!parts && !/[\\~*?[]/.test(text)) return [knownValue(text)];
    const choices = parts?.some(({ type }) => type === 'BraceExpansion') ? expandBraces(parts) : [parts ?? [text]];
    if (!choices) {
      walkEmbedded(word, scope, frame);
      return [{ ...unknownValue(text), lead: /^[\w./-]*/.exec(text)?.[0] }];
    }
    const fields = choices.flatMap((tokens) => splitFields(expandTokens(tokens, scope, frame), scope, frame));
    spend(frame.report, 'words', Math.max(fields.length - 1, 0));
    return fields;
  });
  return filling ? values.map((value) => fillPlaceholder(value, '{}', filling)) : values;
}

/** A word that is neither split nor matched against files: the value of an assignment, or a here-string. */
export function expandText(word: Word, scope: Scope, frame: Frame): Value {
  return joinPieces(expandTokens(word.parts ?? [word.text], scope, frame));
}

/** The body of a heredoc. */
export function expandParts(parts: readonly WordPart[], scope: Scope, frame: Frame): Value {
  return joinPieces(parts.flatMap((part) => expandPart(part, true, scope, frame)));
}

function joinPieces(pieces: readonly Piece[]): Value {
  return joinValues(pieces.flatMap(({ value, startsWord }) => (startsWord ? [knownValue(' '), value] : [value])));
}

function expandTokens(given: readonly Token[], scope: Scope, frame: Frame): Piece[] {
  const tokens: Token[] = [];
  for (const token of given) {
    const text = typeof token === 'string' ? token : token.type === 'Literal' ? token.text : undefined;
    const last = tokens.at(-1);
    if (text !== undefined && typeof last === 'string') tokens[tokens.length - 1] = last + text;
    else tokens.push(text ?? token);
  }
  return tokens.flatMap((token, index) => {
    if (typeof token !== 'string') return expandPart(token, false, scope, frame);
    const tilde = index === 0 ? /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(token) : null;
    if (!tilde || (tilde[0] === token && tokens.length > 1)) return readBare(token);
    const [whole, key = '', user = ''] = tilde;
    const name = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined;
    const home = (name && lookUpParameter(name, scope, frame)?.[0]) || { ...unknownValue(`~${user}`), isOperand: true };
    return [...readBare(key), { value: home, quoting: 'quoted' }, ...readBare(token.slice(whole.length))];
  });
}

function readBare(text: string): Piece[] {
  return (text.match(/\\.|[^\\]+|\\/gs) ?? []).flatMap((run): Piece[] => {
    if (run === '\\\n') return [];
    return [{ value: knownValue(run[0] === '\\' ? run.slice(-1) : run), quoting: run[0] === '\\' ? 'quoted' : 'bare' }];
  });
}

function expandPart(part: WordPart, isQuoted: boolean, scope: Scope, frame: Frame): Piece[] {
  const toPieces = (values: readonly Value[] | undefined, isJoined = false): Piece[] => {
    const found = values ?? [unknownValue(part.text)];
    return (isJoined && isQuoted ? [joinValues(found, ' ')] : found).map((value, index) => {
      spend(frame.report, 'characters', value.text.length + 1);
      return { value, quoting: isQuoted ? 'quoted' : 'expanded', startsWord: index > 0 };
    });
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [{ value: knownValue(part.value), quoting: 'quoted' }];
    case 'DoubleQuoted':
    case 'LocaleString': {
      const pieces = part.parts.flatMap((child) => expandPart(child, true, scope, frame));
      return pieces.length > 0 || part.text.includes('@') ? pieces : [{ value: knownValue(''), quoting: 'quoted' }];
    }
    case 'Glob':
      return part.parts ? expandTokens(['[', ...part.parts, ']'], scope, frame) : readBare(part.text);
    case 'BraceExpansion':
      return part.parts ? expandTokens(['{', ...part.parts, '}'], scope, frame) : readBare(part.text);
    case 'SimpleExpansion':
      return toPieces(lookUpParameter(part.text.slice(1), scope, frame), part.text === '$*');
    case 'ParameterExpansion': {
      const inner = descend(frame);
      const values = expandParameter(part, scope, frame, {
        text: (word) => expandText(word, scope, inner),
        pattern: (word) => joinPattern(expandTokens(word.parts ?? [word.text], scope, inner)),
      });
      walkEmbedded(part, scope, frame);
      if (!values || !('type' in values)) return toPieces(values, part.parameter === '*' || part.index?.text === '*');
      return expandTokens(values.parts ?? [values.text], scope, inner).map((piece) => ({
        ...piece,
        quoting: isQuoted || piece.quoting === 'quoted' ? 'quoted' : 'expanded',
      }));
    }
    case 'CommandExpansion':
      return toPieces([readOutput(walkSubstitution(part.script, scope, frame), part.text)]);
    case 'ProcessSubstitution':
      return [
        {
          value: { ...knownValue('/dev/fd/63'), content: walkSubstitution(part.script, scope, frame) },
          quoting: 'quoted',
        },
      ];
    default:
      return toPieces([expandOpaque(part, scope, frame)]);
  }
}

/** Arithmetic and extended patterns. */
function expandOpaque(part: SyntaxNode & { readonly text: string }, scope: Scope, frame: Frame): Value {
  walkEmbedded(part, scope, frame);
  if (part.type !== 'ExtendedGlob') return { ...unknownValue(part.text), isOperand: true };
  recordIn(scope, frame).unknown('has a pattern that zsh would read as a command');
  return { ...unknownValue(part.text), lead: './' };
}

function readOutput(printed: Value, source: string): Value {
  if (!printed.known) return { text: source, known: false, selection: printed.selection, isOperand: printed.isOperand };
  let end = printed.text.length;
  while (printed.text[end - 1] === '\n') end--;
  return knownValue(printed.text.slice(0, end));
}
