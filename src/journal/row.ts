import type { SessionRef } from '../sessions/session-ref.ts';
import type { Waiver } from '../waivers/waiver.ts';

/** The most of a prompt, message or reason that a row keeps. */
export const MESSAGE_LENGTH = 4000;

/** How a wait for a person ended. Only the first three are a person's own word. */
export type WaitResult = 'allowed' | 'refused' | 'answered' | 'handed back' | 'settled' | 'retired' | 'unanswered';

/** `call` fields hold the fingerprint of a tool call. Free text is masked and shortened before it gets here. */
export type JournalEntry =
  | { readonly type: 'session-start'; readonly source: string }
  | { readonly type: 'session-end' }
  | { readonly type: 'prompt'; readonly text?: string }
  | { readonly type: 'tool-start'; readonly call: string; readonly summary: string }
  | { readonly type: 'tool-end'; readonly calls: readonly string[]; readonly written?: readonly string[] }
  | { readonly type: 'turn-end'; readonly message: string }
  | { readonly type: 'interrupt' }
  | { readonly type: 'idle' }
  | { readonly type: 'subagent-start'; readonly agentType: string }
  | { readonly type: 'subagent-stop' }
  /** With `hookPid` a hook holds the call for a card; without, the agent waits in its own window. */
  | {
      readonly type: 'wait';
      readonly id: string;
      readonly kind: string;
      readonly summary: string;
      readonly call?: string;
      readonly hookPid?: number;
    }
  | {
      readonly type: 'wait-end';
      readonly id: string;
      readonly kind: string;
      readonly summary: string;
      readonly result: WaitResult;
      readonly waitedMs: number;
      /** What the person gave as their reason. */
      readonly reason?: string;
    }
  | {
      readonly type: 'outcome';
      readonly outcome: 'warn' | 'refuse';
      readonly gate: string;
      readonly summary: string;
      /** The whole command, where the summary is only its start. */
      readonly input?: string;
      readonly reason: string;
      readonly waiver?: Waiver;
    }
  /** Anything else that belongs in the feed. `data` is for the topic's own source on the dashboard. */
  | {
      readonly type: 'note';
      readonly topic: string;
      readonly word: string;
      readonly tone: 'good' | 'bad' | 'attention' | 'dim';
      readonly summary: string;
      readonly detail?: string;
      readonly data?: Readonly<Record<string, unknown>>;
    }
  /** A turn that had ended goes on. */
  | { readonly type: 'resume' }
  | { readonly type: 'fault'; readonly message: string };

export type JournalRow = JournalEntry & {
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly session: SessionRef;
  readonly subagent?: string;
};

export type RowOf<Type extends JournalRow['type']> = Extract<JournalRow, { type: Type }>;

const FEED_TYPES: ReadonlySet<JournalRow['type']> = new Set(['wait-end', 'outcome', 'note', 'fault'] as const);

/** Rows worth a line in the dashboard's feed. */
export function isFeedRow(row: JournalRow): boolean {
  return FEED_TYPES.has(row.type);
}

const FEED_JSON = new RegExp(`^.{0,40}"type":"(?:${[...FEED_TYPES].join('|')})"`);

/** The same test on a row's JSON, for searches that cannot afford to parse every row. */
export function mayBeFeedRow(json: string): boolean {
  return FEED_JSON.test(json);
}
