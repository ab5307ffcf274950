import type { Effect, Invocation, ShellAnalysis, SourceRange } from '../shell/analysis.ts';
import type { ReadChanges } from './git/changes.ts';

/** What would be lost, in a card's words. */
export type Loss = { readonly reason: string; readonly details?: readonly string[] };

/** A rule that applies to a command. */
export type Hit = Loss & {
  readonly rule: string;
  /** What the agent could do instead. */
  readonly safer?: string;
  /** Needs a person, but destroys nothing. */
  readonly plainAsk?: boolean;
  readonly range?: SourceRange;
};

/** Whether what would be lost at an absolute path is only this session's own changes, kept in a snapshot. */
export type IsRecoverable = (path: string) => boolean | Promise<boolean>;

/** A command line, with what its rules may ask about. */
export type Line = {
  readonly command: string;
  readonly analysis: ShellAnalysis;
  /** The agent's checkout. */
  readonly root: string;
  readonly rowThreshold: number;
  readonly isRecoverable: IsRecoverable;
  readonly readChanges: ReadChanges;
  /** Judges a command that another one runs, such as a package script. Without a folder, no path is known. */
  readonly judgeNested: (command: string, cwd: string | undefined) => Promise<Hit[]>;
};

/** One program of a line. */
export type Scene = Line & { readonly invocation: Invocation; readonly earlier: readonly Invocation[] };

export type Family = (scene: Scene) => Hit[] | Promise<Hit[]>;

const MAX_DETAILS = 12;

export function shortenList(items: readonly string[]): string[] {
  const more = items.length - MAX_DETAILS;
  return more > 1 ? [...items.slice(0, MAX_DETAILS), `and ${more} more`] : [...items];
}

export function changesFiles(effect: Effect): boolean {
  return effect.kind === 'write' || effect.kind === 'delete' || (effect.kind === 'unknown' && !!effect.target);
}
