import type { Recorder } from '../effects.ts';
import type { Scope } from '../scope.ts';
import type { Value } from '../value.ts';
import type { Endings, Frame } from './frame.ts';

export type BuiltinCall = {
  readonly name: string;
  readonly args: readonly Value[];
  readonly scope: Scope;
  readonly frame: Frame;
  readonly recorder: Recorder;
};

/** A command that changes the state of the shell itself. */
export type Builtin = (call: BuiltinCall) => Endings;
