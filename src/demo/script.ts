import type { HostId } from '../hosts/event.ts';
import type { SampleCall } from '../hosts/sample-payloads.ts';
import type { Mode } from '../project/mode.ts';

/** A repository, and the agent that works in it. */
export type DemoProject = {
  readonly name: string;
  readonly host: HostId;
  readonly branch: string;
  readonly mode?: Mode;
  readonly files: Readonly<Record<string, string>>;
};

/** `{answers}` in a plan or a written file stands for the list of what the person has answered in this turn. */
export type DemoCall = SampleCall & {
  /** The host would ask for permission first. It always does for a question or a plan. */
  readonly needsPermission?: boolean;
};

/** One prompt, and what the agent does about it. A refusal ends the turn, except that a plan is revised. */
export type Turn = {
  readonly project: string;
  readonly prompt: string;
  readonly delayMs?: number;
  readonly calls: readonly DemoCall[];
  readonly closingMessage: string;
};

/** Turns that run side by side, each in a project of its own. The next scene waits for all of them. */
export type Scene = { readonly caption: string; readonly turns: readonly Turn[] };

export type AgentSetup = { readonly host: HostId; readonly cwd: string; readonly demoFolder: string };

/** What an agent's process tells the demo: that it listens, a remark in passing, or how its turn ended. */
export type AgentReport = {
  readonly kind: 'ready' | 'remark' | 'finished' | 'stopped' | 'failed';
  readonly text: string;
};
