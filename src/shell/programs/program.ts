import type { Recorder } from '../effects.ts';
import { isListed, parseWords, type OptionSpec, type ParsedOptions } from '../options.ts';
import type { Report } from '../report.ts';
import type { Scope } from '../scope.ts';
import { mayBeOption, sliceValue, type Value } from '../value.ts';

/** How a program starts another. */
export type Launch = {
  /** The folder to run in, from this program's own. */
  readonly folder?: Value;
  /** Words of the form `NAME=value`. */
  readonly assignments?: readonly Value[];
  /** `$0` and the positional parameters, for a script. */
  readonly parameters?: readonly Value[];
  readonly stdin?: Value;
  readonly remote?: boolean;
};

/** One run of a program, and the means to record what it does. */
export type Run = Recorder & {
  readonly program: string;
  readonly args: readonly Value[];
  readonly stdin?: Value;
  readonly scope: Scope;
  readonly report: Report;
  readonly resolve: (file: Value) => string | undefined;
  readonly contentOf: (file: Value) => Value;
  /** Says what it prints. Otherwise that is unknown. */
  readonly print: (output: Value) => void;
  /** The same run, with paths taken from another folder. */
  readonly inFolder: (folder: Value | undefined) => Run;
  readonly launch: (words: readonly Value[], how?: Launch) => void;
  /** Hands text to a new shell. */
  readonly launchScript: (script: Value, how?: Launch) => void;
};

/** A program that can be described without code. It is read-only unless a field says otherwise. */
export type ProgramRule = OptionSpec & {
  /** What it does with its operands. By default they are only text. */
  readonly operands?: 'read' | 'list';
  /** The first operand is a pattern or a script, unless one of these options gives that. */
  readonly patternUnless?: string;
  /** Options whose value is a file that it reads, or replaces. They need not be repeated in `valued`. */
  readonly reads?: string;
  readonly writes?: string;
  /** Options with which it may run or change anything. */
  readonly unsafe?: string;
  /** With more operands than this it changes something. */
  readonly maxOperands?: number;
  /** It prints some of the lines that it is given, unchanged. */
  readonly filters?: boolean;
  /** The only subcommands that are read-only; a dot joins two words, as in `config.get`. */
  readonly reports?: string;
  /** Subcommands that reach past this machine, or `*`. */
  readonly outward?: string;
  /** It runs code or changes files in ways that its arguments do not show. */
  readonly opaque?: boolean;
};

export type Program = ProgramRule | ((run: Run) => void);

/** Each key lists names, separated by spaces. */
export type ProgramTable = Readonly<Record<string, Program>>;

export function findInTable<Entry>(table: Readonly<Record<string, Entry>>, name: string): Entry | undefined {
  for (const names in table) if (names.includes(name) && isListed(name, names)) return table[names];
  return undefined;
}

export function parseValues(args: readonly Value[], spec: OptionSpec): ParsedOptions<Value> {
  return parseWords(args, spec, ({ text }) => text, sliceValue);
}

/** For a program that some option makes write or run things: a word that cannot be known might be that option. */
export function distrustUnknownWords(run: Run, args = run.args): void {
  const hidden = args.find(mayBeOption);
  if (hidden) run.unknown(`gives ${run.program} a word that cannot be known beforehand: ${hidden.text}`);
}
