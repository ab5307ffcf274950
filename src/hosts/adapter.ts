import type { EventOf, HookEvent } from './event.ts';
import type { TranscriptFormat } from './transcript.ts';

export type ReplyAction =
  /** Runs the call without the host's own prompt, where a hook can do that. */
  | { readonly kind: 'allow' }
  | { readonly kind: 'refuse'; readonly reason: string }
  /** Opens the host's own prompt. Only valid where `canForcePrompt` is true. */
  | { readonly kind: 'prompt'; readonly reason: string }
  /** One list of chosen labels, or own words, for each question. */
  | { readonly kind: 'answer'; readonly answers: readonly (readonly string[])[] }
  | { readonly kind: 'send-back'; readonly reason: string };

/** What paqad says to a host. An empty reply leaves the host to its usual flow. */
export type Reply = {
  readonly action?: ReplyAction;
  /** Text for the model. */
  readonly context?: string;
  /** Text for the person, in the agent's window. */
  readonly notice?: string;
};

/** The host's process, as far as a hook can tell. */
export type HostProcess = {
  readonly pid?: number;
  /** One process serves several windows, so its environment may belong to another session. */
  readonly shared?: boolean;
};

export type HostAdapter = {
  /** A short name for lists: `claude`. */
  readonly label: string;
  /** Returns nothing for an event that paqad does not know. */
  readEvent(payload: unknown): HookEvent | undefined;
  /** Returns the JSON that this host obeys, or nothing when silence says it. */
  writeReply(event: HookEvent, reply: Reply, payload: unknown): object | undefined;
  findProcess(env: NodeJS.ProcessEnv): HostProcess;
  /** Nothing unless these are the variables of a command that this host's agent runs. */
  identifyShell(env: NodeJS.ProcessEnv): { readonly sessionId?: string } | undefined;
  /** Whether `Reply.context` reaches the model from this event. */
  carriesContext(event: HookEvent): boolean;
  /** Whether `Reply.notice` reaches the agent's window from this event. */
  carriesNotice(event: HookEvent): boolean;
  /** Whether the host keeps its own prompt off screen while a hook holds this event. */
  hidesPromptWhileHeld(event: HookEvent): boolean;
  /** Whether the person cancelled the turn after `since`, on a host that tells hooks nothing of it. */
  wasCancelled?(transcriptPath: string, since: number): boolean;
  /** Whether approving this call could run it outside the agent's sandbox. */
  mayLeaveSandbox(event: EventOf<'before-tool' | 'permission'>): boolean;
  readonly transcript: TranscriptFormat;
  readonly canForcePrompt: boolean;
  /** The host runs an identical hook command once for each settings file that has it. */
  readonly runsDuplicates?: boolean;
  /** The event in which a question can be answered. */
  readonly answersQuestionsOn: 'permission' | 'before-tool';
  /** The agent works on, and may end its turn, while one of its calls is held. */
  readonly runsOnWhileHeld: boolean;
};
