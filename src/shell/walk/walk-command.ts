import { launchProgram, recordInvocation } from '../programs/launch.ts';
import { setVariable, type Scope } from '../scope.ts';
import type { Assignment, Command } from '../syntax.ts';
import { joinValues, knownValue, unknownValue, type Value } from '../value.ts';
import { assignVariable } from '../variables.ts';
import { walkEmbedded } from '../words/embedded.ts';
import { expandText, expandWords } from '../words/expand-words.ts';
import { findBuiltin } from './builtins.ts';
import { endEitherWay, recordIn, type Endings, type Frame } from './frame.ts';
import { callFunction } from './functions.ts';
import { withRedirects } from './redirects.ts';

/** Follows a simple command: its assignments, words and redirects, then the function, builtin or program it names. */
export function walkCommand(node: Command, scope: Scope, frame: Frame): Endings {
  const written = node.name ? [node.name, ...node.args] : [];
  const words = written.flatMap((word) =>
    word.type === 'Word' ? expandWords([word], scope, frame) : [expandDeclaration(word, scope, frame)],
  );
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const assigned = assignments.reduce((from, item) => applyAssignment(item, from, frame, words.length > 0), scope);

  const walk = (inner: Frame): Endings => {
    if (words.length === 0) {
      // `$(< file)` prints the file.
      if (inner.stdin && inner.stdin !== frame.stdin) inner.output.push(inner.stdin);
      return endEitherWay(assigned);
    }
    const { passed, failed } = runWords(words, assigned, inner);
    // An assignment before a command lasts only for that command.
    const restore = (ended: Scope): Scope => {
      if (ended === assigned || assignments.length === 0) return ended === assigned ? scope : ended;
      const left = assignments.reduce((from, { name }) => setVariable(from, name, scope.variables.get(name)), ended);
      return { ...left, exported: scope.exported };
    };
    return { passed: passed.map(restore), failed: failed.map(restore) };
  };
  return withRedirects(node.redirects, scope, frame, walk, words.length === 0 ? '/dev/null' : undefined);
}

function runWords(words: readonly Value[], scope: Scope, frame: Frame): Endings {
  const called = scope.functions.get(words[0]?.text ?? '');
  if (called) return callFunction(called, words.slice(1), scope, frame);
  const start = words.findIndex(({ text }) => !/^(?:command|builtin|--)$/.test(text));
  const [name, ...args] = words.slice(start);
  const builtin = name?.known && findBuiltin(name.text);
  if (!name || !builtin) {
    launchProgram(words, scope, frame);
    return endEitherWay(scope);
  }
  if (name.text !== 'eval') recordInvocation(name, args, scope, frame);
  return builtin({ name: name.text, args, scope, frame, recorder: recordIn(scope, frame) });
}

function applyAssignment(assignment: Assignment, scope: Scope, frame: Frame, isExported: boolean): Scope {
  const { name, value, index, append } = assignment;
  walkEmbedded(index, scope, frame);
  const given = value.type === 'Word' ? [expandText(value, scope, frame)] : expandWords(value.elements, scope, frame);
  const before = append ? (scope.variables.get(name) ?? [unknownValue(`$${name}`)]) : [];
  const values = value.type === 'Word' ? [joinValues([...before.slice(0, 1), ...given])] : [...before, ...given];
  const isKeyed = index !== undefined || (value.type === 'ArrayValue' && given.some(({ text }) => text[0] === '['));
  const next = assignVariable(scope, recordIn(scope, frame), name, values, isExported);
  return isKeyed ? setVariable(next, name, undefined) : next;
}

/** An assignment given to `export`, `local` and the like is not split into words. Arrays are not followed there. */
function expandDeclaration(assignment: Assignment, scope: Scope, frame: Frame): Value {
  const { name, value, index, append } = assignment;
  const isFollowed = value.type === 'Word' && !index && !append;
  if (!isFollowed) walkEmbedded(assignment, scope, frame);
  return joinValues([knownValue(`${name}=`), isFollowed ? expandText(value, scope, frame) : unknownValue(`$${name}`)]);
}
