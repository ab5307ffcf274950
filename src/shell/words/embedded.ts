import { spend } from '../report.ts';
import type { Scope } from '../scope.ts';
import { forEachChild, type ParsedScript, type SyntaxNode } from '../syntax.ts';
import { joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { checkSubscripts } from '../variables.ts';
import { descend, recordIn, type Frame } from '../walk/frame.ts';

/** Follows the commands inside syntax whose own value is not worked out: arithmetic, tests, patterns. */
export function walkEmbedded(node: SyntaxNode | undefined, scope: Scope, frame: Frame): void {
  const pending = node ? [node] : [];
  for (const current of pending) {
    if (current.type === 'Script') {
      walkSubstitution(current, scope, frame);
      continue;
    }
    spend(frame.report, 'words');
    noteSideEffects(current, scope, frame);
    forEachChild(current, (child) => pending.push(child));
  }
}

/** Returns what the commands print. */
export function walkSubstitution(script: ParsedScript | undefined, scope: Scope, frame: Frame): Value {
  if (!script) {
    frame.report.unparsed ??= { cause: 'a substitution is nested too deeply to read', overLimit: true };
    return UNKNOWN_OUTPUT;
  }
  // The parser scans nested text again at each level, which is slower than copying it.
  spend(frame.report, 'characters', 4 * (script.end - script.pos));
  const output: Value[] = [];
  frame.walkNode(script, scope, descend(frame, { output, breaks: undefined, returns: undefined, locals: undefined }));
  return joinValues(output);
}

function noteSideEffects(node: SyntaxNode, scope: Scope, frame: Frame): void {
  const untrack = (name: string): void => {
    frame.report.untracked.add(name);
    if (name.endsWith('PATH')) recordIn(scope, frame).unknown(`sets ${name}`);
  };
  if (node.type === 'ArithmeticBinary' && /^(?:[-+*/%&|^]|<<|>>)?=$/.test(node.operator)) {
    if (node.left.type === 'ArithmeticWord') untrack(node.left.value);
  } else if (node.type === 'ArithmeticUnary' && /^(?:\+\+|--)$/.test(node.operator)) {
    if (node.operand.type === 'ArithmeticWord') untrack(node.operand.value);
  } else if (node.type === 'ParameterExpansion') {
    if (node.operation?.type === 'Default' && node.operation.operator.endsWith('=')) untrack(node.parameter);
    const isPrompt = node.operation?.type === 'Transform' && node.operation.operand.text === 'P';
    if (isPrompt || node.operation?.type === 'Unknown' || node.parameter === '') {
      recordIn(scope, frame).unknown(`expands ${node.text}, which may run a command`);
    }
  } else if (node.type === 'Word' || node.type === 'ArithmeticWord') {
    checkSubscripts(recordIn(scope, frame), [knownValue(node.value)]);
  }
}
