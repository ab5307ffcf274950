import { setVariable, type Scope, type ShellFunction } from '../scope.ts';
import type { Function as FunctionNode } from '../syntax.ts';
import { unknownValue, type Value } from '../value.ts';
import { endEitherWay, listScopes, recordIn, type Endings, type Frame } from './frame.ts';

export function defineFunction({ name, body }: FunctionNode, scope: Scope, frame: Frame): Endings {
  const defined: ShellFunction = { body, range: frame.keepsRange ? frame.range : undefined };
  const next = { ...scope, functions: new Map(scope.functions).set(name.value, defined) };
  // A trap, a child shell or a later command may call it.
  if (!frame.uncalled.has(body)) frame.uncalled.set(body, () => callFunction(defined, undefined, next, frame));
  return { passed: [next], failed: [] };
}

export function callFunction(
  called: ShellFunction,
  args: readonly Value[] | undefined,
  scope: Scope,
  frame: Frame,
): Endings {
  frame.uncalled.set(called.body, undefined);
  if (frame.calls.includes(called)) {
    recordIn(scope, frame).unknown('calls a function from itself', { forksItself: !!frame.isForked && !args?.length });
    return endEitherWay(scope);
  }
  const returns: Scope[] = [];
  const locals: string[] = [];
  const parameters = args && [scope.parameters?.[0] ?? unknownValue('$0'), ...args];
  const place = { keepsRange: called.range !== undefined, range: called.range ?? frame.range };
  const inner = {
    ...frame,
    ...place,
    calls: [...frame.calls, called],
    returns,
    locals,
    breaks: undefined,
    isForked: false,
  };
  const { passed, failed } = frame.walkNode(called.body, { ...scope, parameters }, inner);
  const leave = (ended: Scope): Scope =>
    locals.reduce((left, name) => setVariable(left, name, scope.variables.get(name)), {
      ...ended,
      parameters: scope.parameters,
    } as Scope);
  return endEitherWay(...listScopes({ passed: [...passed, ...returns].map(leave), failed: failed.map(leave) }));
}
