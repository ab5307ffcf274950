import type { HostCall } from '../actions.ts';
import type { Project } from '../project.ts';
import type { Command, Env } from '../world.ts';
import type { FixedStep } from './steps.ts';
import type { ModelReply, News, Thread, ThreadRules } from './thread.ts';

export type ModelRequest = {
  readonly url: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly body: any;
};

export type ModelResponse = { readonly json: unknown } | { readonly events: readonly object[] };

/** Plays the next reply: to the main conversation, or to the subagent that `subagentKey` stands for. */
export type Converse = (news: News, subagentKey?: string) => Promise<ModelReply>;

export type Launch = {
  readonly project: Project;
  readonly modelUrl: string;
  readonly interactive: boolean;
  readonly prompts: boolean;
  readonly prompt?: string;
  readonly args: readonly string[];
  /** Cuts a command off from the network. */
  readonly isolate: (command: Command) => Command;
};

/** All that the harness knows of one real CLI. Made anew for each run. */
export type Driver = Omit<ThreadRules, 'toReplies'> & {
  /** Sets the scratch home up, keeping what is there, and says how to start the CLI. */
  prepare(launch: Launch): Promise<{ command: Command; env: Env }>;
  /** Speaks the model's wire format. Nothing means 404. */
  respond(request: ModelRequest, converse: Converse): Promise<ModelResponse | undefined>;
  delegate(task: string): HostCall;
  /** The calls for a step that takes more than the usual one on this host. */
  expand?(step: FixedStep, project: Project, thread: Thread): HostCall[] | undefined;
};

/** The messages after the model's own last one. */
export function takeLatest<Message>(messages: readonly Message[], isModel: (message: Message) => boolean): Message[] {
  return messages.slice(messages.findLastIndex(isModel) + 1);
}

/** The text of a string, or of a list of parts. */
export function joinText(content: string | readonly { text?: string }[] | undefined): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap((part) => part.text ?? []).join('\n');
}
