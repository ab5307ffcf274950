import type { SessionRef } from '../sessions/session-ref.ts';
import type { Line, Tone } from '../text/line.ts';

/** The key table gives each of these its key, so a name means the same on every card and page. */
export type ActionName =
  | 'allow'
  | 'refuse'
  | 'ownWords'
  | 'handBack'
  | 'open'
  | 'waive'
  | 'discard'
  | 'review'
  | 'rerun'
  | 'undo'
  | 'comment'
  | 'edit'
  | 'nextChange'
  | 'previousChange'
  | 'nextFile'
  | 'previousFile'
  | 'listFiles'
  | 'remember'
  | 'search'
  | 'filter';

export type Action = {
  /** The footer's word for it here, when the key table's own does not fit: `approve`. */
  readonly label?: string;
} & (
  | { run(): void | Promise<void> }
  /** Opens a menu first. */
  | { readonly chooser: Chooser }
  /** Opens a text line first. */
  | { readonly prompt: string; readonly required?: boolean; submit(text: string): void | Promise<void> }
);

export type Actions = Partial<Readonly<Record<ActionName, Action>>>;

export type MenuOption = { readonly label: string; readonly description?: string };

export type Menu = {
  readonly options: readonly MenuOption[];
  readonly multiple?: boolean;
  choose(indexes: readonly number[]): void | Promise<void>;
};

/** A short fixed menu at the foot of the screen. */
export type Chooser = {
  readonly title: string;
  readonly options: readonly MenuOption[];
  readonly initial?: number;
  choose(index: number): void | Promise<void>;
};

/** One thing for a person to answer or inspect. Its actions close over what they answer. */
export type Card = {
  readonly id: string;
  /** Change it when the card comes to ask something else: keys then wait for a fresh look. */
  readonly revision?: string;
  readonly title: string;
  readonly session?: SessionRef;
  /** Whose card it is, when no session raised it. */
  readonly project?: { readonly root: string; readonly name: string };
  readonly since: number;
  /** `held`: a hook waits on it. `blocked`: an agent cannot go on. `quiet` does not count as waiting. */
  readonly urgency: 'held' | 'blocked' | 'open' | 'quiet';
  readonly tone?: Tone;
  readonly lines: readonly Line[];
  /** Nothing is granted until the last line has been on screen. */
  readonly readToEnd?: boolean;
  readonly menu?: Menu;
  readonly actions: Actions;
  /** Why the card no longer needs an answer. It stays a moment, so that a late key lands here and not on the next. */
  readonly retired?: string;
};

/** A full-screen view above the dashboard. Esc closes it. */
export type Page = {
  readonly id: string;
  readonly title: string;
  /** For a title that says where the cursor is. */
  readonly titleAt?: (lineIndex: number) => string;
  readonly lines: readonly Line[];
  /** Gives the page a cursor, which stops on the lines that pass. */
  readonly isSelectable?: (lineIndex: number) => boolean;
  /** The actions with the cursor on this line. */
  readonly actions?: (lineIndex: number) => Actions;
};
