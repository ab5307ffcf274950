import type { SourceRange } from '../analysis.ts';
import { createRecorder, type EffectOrigin, type Recorder } from '../effects.ts';
import { LimitError, MAX_DEPTH } from '../limits.ts';
import { uniteScopes, type Scope, type ShellFunction } from '../scope.ts';
import type { SyntaxNode } from '../syntax.ts';
import { UNKNOWN_OUTPUT, type Value } from '../value.ts';

/** The states that the shell may be in after a command, by its exit status. After `exit` there are none. */
export type Endings = { readonly passed: readonly Scope[]; readonly failed: readonly Scope[] };

/** What surrounds the part of the command that is being walked. */
export type Frame = EffectOrigin & {
  /** Inside text that was parsed again, positions no longer refer to the command as sent. */
  readonly keepsRange?: boolean;
  readonly depth: number;
  /** How many times the loops around it have multiplied the work. */
  readonly repeats: number;
  readonly via: readonly string[];
  readonly stdin?: Value;
  /** What `{}` stands for, in a script into which `find` or `xargs` pastes paths. */
  readonly filling?: Value;
  /** Collects what is printed. */
  readonly output: Value[];
  /** Collects the scopes at `break` and `continue`, and at `return`. */
  readonly breaks?: Scope[];
  readonly returns?: Scope[];
  /** The functions being run, and the variables that the innermost has made local. */
  /** It is in the background or in a pipeline, within the innermost function. */
  readonly isForked?: boolean;
  readonly calls: readonly ShellFunction[];
  readonly locals?: string[];
  /** Functions that nothing has called yet, each with a way to walk it anyway. */
  readonly uncalled: Map<SyntaxNode, (() => void) | undefined>;
  // Passed down because words hold commands and commands hold words: imports would form a cycle.
  readonly walkNode: (node: SyntaxNode, scope: Scope, frame: Frame) => Endings;
  readonly walkText: (script: Value, scope: Scope, frame: Frame) => Endings;
};

export function endEitherWay(...scopes: readonly Scope[]): Endings {
  return { passed: scopes, failed: scopes };
}

export function listScopes({ passed, failed }: Endings): Scope[] {
  return uniteScopes([...passed, ...failed]);
}

export function uniteEndings(endings: readonly Endings[]): Endings {
  return {
    passed: uniteScopes(endings.flatMap(({ passed }) => passed)),
    failed: uniteScopes(endings.flatMap(({ failed }) => failed)),
  };
}

/** Walks a node from each scope. One that seems out of reach is walked all the same, so that nothing is hidden. */
export function walkFromEach(node: SyntaxNode, scopes: readonly Scope[], fallback: Scope, frame: Frame): Endings {
  if (scopes.length === 0) frame.walkNode(node, fallback, { ...frame, output: [], breaks: [], returns: [] });
  if (scopes.length > 1) frame.output.push(UNKNOWN_OUTPUT);
  return uniteEndings(scopes.map((scope) => frame.walkNode(node, scope, frame)));
}

export function descend(frame: Frame, changes: Partial<Frame> = {}): Frame {
  if (frame.depth >= MAX_DEPTH) throw new LimitError(`it is nested more than ${MAX_DEPTH} deep`);
  return { ...frame, ...changes, depth: frame.depth + 1 };
}

export function locate(frame: Frame, { pos, end }: { readonly pos: number; readonly end: number }): Frame {
  // After a syntax error, the parser's positions may lie past the end.
  const { commandLength } = frame.report;
  const range: SourceRange = { start: Math.min(pos, commandLength), end: Math.min(end, commandLength) };
  return frame.keepsRange ? frame : { ...frame, range };
}

export function recordIn(scope: Scope, frame: Frame): Recorder {
  return createRecorder(frame, scope.cwd);
}
