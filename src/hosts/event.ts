import type { FileEdit } from '../edits/file-edit.ts';

export const HOST_IDS = ['claude-code', 'codex-cli', 'gemini-cli'] as const;
export type HostId = (typeof HOST_IDS)[number];

export type Question = {
  readonly text: string;
  readonly header?: string;
  /** Empty when only the person's own words will do. */
  readonly options: readonly { readonly label: string; readonly description?: string }[];
  readonly multiSelect: boolean;
};

/** What a tool call does, whatever the host calls it. Every path is absolute. */
export type ToolAction =
  | {
      readonly kind: 'shell';
      readonly command: string;
      readonly cwd: string;
      readonly description?: string;
      /** It asks to run outside the host's sandbox. */
      readonly unsandboxed?: boolean;
    }
  | { readonly kind: 'edit'; readonly edits: readonly FileEdit[] }
  | { readonly kind: 'unreadable'; readonly cause: string }
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'question'; readonly questions: readonly Question[] }
  | { readonly kind: 'plan'; readonly text: string }
  | { readonly kind: 'subagent'; readonly type: string }
  | { readonly kind: 'other'; readonly input: unknown };

export type ToolCall = ToolAction & {
  /** The host's own name for the tool, for display. */
  readonly tool: string;
  /** Absent on Gemini CLI and in permission requests; `fingerprintCall` matches calls without it. */
  readonly id?: string;
};

/** A plan that the person approved: its text, or the file that holds it. */
export type ApprovedPlan = { readonly text?: string; readonly path?: string };

export type EventDetail =
  | { readonly kind: 'session-start'; readonly source: 'startup' | 'resume' | 'clear' | 'compact' }
  | { readonly kind: 'session-end' }
  /** `typed` is false for a turn that the host started by itself. */
  | { readonly kind: 'prompt'; readonly text: string; readonly typed: boolean }
  | { readonly kind: 'before-tool'; readonly call: ToolCall }
  /** The host would prompt the person, and takes a hook's answer in their place. */
  | { readonly kind: 'permission'; readonly call: ToolCall }
  /** The host is prompting in its own window, and no hook can answer. */
  | { readonly kind: 'host-prompt'; readonly summary: string }
  | {
      readonly kind: 'after-tool';
      readonly call: ToolCall;
      readonly failed: boolean;
      /** What a command printed, or a read gave. */
      readonly output?: string;
      readonly approvedPlan?: ApprovedPlan;
    }
  /** These calls are over, whether they ran or were refused. */
  | { readonly kind: 'calls-settled'; readonly calls: readonly ToolCall[] }
  | { readonly kind: 'turn-end'; readonly message: string; readonly backgroundAgents: number }
  | { readonly kind: 'interrupt' }
  | { readonly kind: 'idle' }
  | { readonly kind: 'compact' }
  | { readonly kind: 'subagent-start' }
  | { readonly kind: 'subagent-stop'; readonly message: string };

export type EventOrigin = {
  readonly host: HostId;
  readonly sessionId: string;
  readonly cwd: string;
  readonly transcriptPath?: string;
  readonly turnId?: string;
  readonly subagent?: { readonly id: string; readonly type: string };
};

export type HookEvent = EventOrigin & EventDetail;
export type EventOf<Kind extends HookEvent['kind']> = Extract<HookEvent, { kind: Kind }>;
