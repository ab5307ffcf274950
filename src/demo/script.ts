import type { HostId } from '../hosts/event.ts';
import type { SampleCall } from '../hosts/sample-payloads.ts';
import type { Mode } from '../project/mode.ts';

/** A repository, and the agent that works in it. */
export type DemoProject = {
  readonly name: string;
  readonly host: HostId;
  readonly branch: string;
  readonly mode?: Mode;
  /** With a test command the project is onboarded, and has every gate. */
  readonly testCommand?: string;
  readonly files: Readonly<Record<string, string>>;
  /** The person's own work, written after the first commit. */
  readonly uncommitted?: Readonly<Record<string, string>>;
};

/** `{answers}` in a plan stands for the list of what the person has answered in this turn. */
export type DemoCall = SampleCall & {
  /** The host would ask for permission first. It always does for a question or a plan. */
  readonly needsPermission?: boolean;
  /** A gate is meant to refuse it, and the next calls deal with that. */
  readonly expectsRefusal?: boolean;
};

/** One prompt, and what the agent does about it. A refusal ends the turn, except that a plan is revised. */
export type Turn = {
  readonly project: string;
  readonly prompt: string;
  readonly delayMs?: number;
  readonly calls: readonly DemoCall[];
  readonly closingMessage: string;
  /** What the agent does if the verdict sends it back. */
  readonly fix?: Pick<Turn, 'calls' | 'closingMessage'>;
};

/** Turns that run side by side, each in a project of its own. The next scene waits for all of them. */
export type Scene = { readonly caption: string; readonly turns: readonly Turn[] };

export type AgentSetup = { readonly host: HostId; readonly cwd: string; readonly demoFolder: string };

/** What an agent's process tells the demo: that it listens, a remark in passing, or how its turn ended. */
export type AgentReport = {
  readonly kind: 'ready' | 'remark' | 'finished' | 'stopped' | 'failed';
  readonly text: string;
};
