import { createStore, type StoreApi } from 'zustand/vanilla';
import type { JournalRow } from '../journal/row.ts';
import type { Mode } from '../project/mode.ts';
import type { Session } from '../sessions/fold.ts';
import type { Tone } from '../text/line.ts';
import type { Card, Chooser, Page } from './panel.ts';
import type { SessionNote } from './session-notes.ts';

export type Size = { readonly columns: number; readonly rows: number };

/** How far the person has got with the card on screen. */
export type CardView = {
  readonly cardId: string;
  readonly scroll: number;
  readonly endSeen: boolean;
  readonly cursor: number;
  readonly ticked: readonly number[];
};

export type PageView = { readonly page: Page; readonly scroll: number; readonly cursor: number };

export type TextInput = {
  readonly prompt: string;
  readonly text: string;
  readonly cursor: number;
  /** Returns why the text could not be sent, in which case it stays in the box. */
  submit(text: string): string | undefined;
};

export type DashboardState = {
  readonly now: number;
  readonly size: Size;
  readonly sessions: readonly Session[];
  readonly selectedSessionKey?: string;
  /** By session key, then by topic. */
  readonly sessionNotes: Readonly<Record<string, Readonly<Record<string, SessionNote | undefined>>>>;
  /** By checkout root. */
  readonly modes: Readonly<Record<string, Mode>>;
  readonly feed: readonly JournalRow[];
  /** In the order in which they should be answered. */
  readonly cards: readonly Card[];
  readonly cardView?: CardView;
  readonly pages: readonly PageView[];
  /** The card or page that has been on screen long enough for deciding keys. */
  readonly armedFocus?: string;
  readonly input?: TextInput;
  readonly chooser?: Chooser;
  readonly toast?: { readonly text: string; readonly tone: Tone };
};

export type DashboardStore = StoreApi<DashboardState>;

export function createDashboardStore(size: Size): DashboardStore {
  return createStore<DashboardState>(() => ({
    now: Date.now(),
    size,
    sessions: [],
    sessionNotes: {},
    modes: {},
    feed: [],
    cards: [],
    pages: [],
  }));
}
