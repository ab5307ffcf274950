import type { ApprovalRule } from '../approvals/rule.ts';
import type { FileDiff } from '../edits/file-diff.ts';
import type { Finding } from '../gates/outcome.ts';
import type { Question } from '../hosts/event.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import type { SourceRange } from '../shell/analysis.ts';

export const PROTOCOL_VERSION = 1;

/** A call, as a card shows it. */
export type CallPreview =
  | { readonly kind: 'command'; readonly command: string; readonly cwd: string; readonly description?: string }
  | { readonly kind: 'diff'; readonly files: readonly FileDiff[] }
  | { readonly kind: 'tool'; readonly tool: string; readonly input: string };

/** What a client asks a person. */
export type Ask =
  | {
      readonly kind: 'permission';
      readonly preview: CallPreview;
      readonly note?: string;
      /** What the person can choose to remember. */
      readonly rememberable?: readonly ApprovalRule[];
      /** The parts of the command that a remembered approval does not cover. */
      readonly uncovered?: readonly SourceRange[];
    }
  | { readonly kind: 'step'; readonly preview: CallPreview; readonly note?: string }
  | {
      readonly kind: 'guard';
      readonly preview: CallPreview;
      readonly note?: string;
      readonly findings: readonly Finding[];
      readonly needsWaiver: boolean;
    }
  /** Raises no card: the checkout's pending decisions have their own. Retired once they are settled. */
  | { readonly kind: 'decision'; readonly root: string }
  | { readonly kind: 'question'; readonly questions: readonly Question[] }
  | {
      readonly kind: 'script';
      readonly question: string;
      /** Without options the answer is yes or no. */
      readonly options?: readonly { readonly key: string; readonly label: string }[];
      readonly project?: { readonly root: string; readonly name: string };
    }
  | { readonly kind: 'plan'; readonly text: string };

/** The one message that a client sends. It withdraws its question by closing the connection. */
export type Request = {
  readonly id: string;
  readonly ask: Ask;
  readonly session?: SessionRef;
  /** Hand the card back once no key has been pressed on the dashboard for this long. */
  readonly handBackAfterMs?: number;
};

export type Answer =
  | { readonly choice: 'allow' }
  | { readonly choice: 'refuse'; readonly reason: string }
  | { readonly choice: 'answer'; readonly answers: readonly (readonly string[])[] }
  /** Leave it to the host's own prompt. */
  | { readonly choice: 'hand-back' }
  /** Nobody answered: the call was settled elsewhere, or its turn or its agent has ended. */
  | { readonly choice: 'retired' };

/** The dashboard sends `received` at once and one `answer` later, or a single `error`. */
export type Response =
  | { readonly type: 'received' }
  | { readonly type: 'answer'; readonly answer: Answer }
  | { readonly type: 'error'; readonly message: string };

export function encodeMessage(message: Request | Response): string {
  return `${JSON.stringify({ v: PROTOCOL_VERSION, ...message })}\n`;
}
