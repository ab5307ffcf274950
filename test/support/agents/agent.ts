import { randomUUID } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { HostId } from '../../../src/hosts/event.ts';
import type { Project } from '../project.ts';
import { Terminal, type TerminalOptions } from '../terminal.ts';
import type { Pane } from '../tmux.ts';
import { BUNDLE, type Command, type Env, type RunResult, type World } from '../world.ts';
import { createClaudeDriver } from './claude.ts';
import { createCodexDriver } from './codex.ts';
import { createGeminiDriver } from './gemini.ts';
import { ScriptedModel } from './model.ts';
import { serveInIsolation } from './network.ts';
import type { Step } from './steps.ts';

export type AgentOptions = {
  /** The first message. With `null`, an interactive agent opens on an empty prompt. */
  readonly prompt?: string | null;
  /** Keeps the host's own permission prompts, which are otherwise switched off. */
  readonly prompts?: boolean;
  readonly args?: readonly string[];
  readonly env?: Env;
};

type Scene = [project: Project, host: HostId, script: readonly Step[]];

const DRIVERS = { 'claude-code': createClaudeDriver, 'codex-cli': createCodexDriver, 'gemini-cli': createGeminiDriver };

/** Runs a real CLI in print mode, to its end. */
export async function runAgent(
  ...args: [...Scene, options?: AgentOptions]
): Promise<RunResult & { model: ScriptedModel }> {
  const { model, exited } = await startAgent(...args);
  return { ...(await exited), model };
}

/** Starts a real CLI in print mode, and leaves it running. */
export async function startAgent(
  ...[project, host, script, options]: [...Scene, options?: AgentOptions]
): Promise<{ model: ScriptedModel; exited: Promise<RunResult> }> {
  const { model, command, env } = await prepareAgent([project, host, script], false, options);
  const exited = project.world.run(command, { cwd: project.root, env }).then((result) => {
    model.showAgent = () => result.stdout + result.stderr;
    model.throwIfFailed();
    return result;
  });
  return { model, exited };
}

/** Opens a real CLI's own window in a terminal. */
export async function openAgent(
  ...[project, host, script, options]: [...Scene, options?: AgentOptions & TerminalOptions]
): Promise<{ model: ScriptedModel; window: Terminal }> {
  const { model, command, env } = await prepareAgent([project, host, script], true, options);
  const window = new Terminal(project.world, command, { columns: 120, ...options, cwd: project.root, env });
  model.showAgent = () => window.screen();
  return { model, window };
}

/** Opens a real CLI from the shell in a tmux pane. That shell is back once the agent exits. */
export async function openAgentInPane(
  pane: Pane,
  ...[project, host, script, options]: [...Scene, options?: AgentOptions]
): Promise<{ model: ScriptedModel; window: Pane }> {
  const { model, command, env } = await prepareAgent([project, host, script], true, options);
  const variables = Object.entries(project.world.env(env)).map(([name, value]) => `${name}=${value}`);
  const start = `exec env -i TERM="$TERM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" ${quote(...variables, ...command)}`;
  pane.type(quote(writeScript(project.world, `start-${randomUUID()}`, `cd ${quote(project.root)} && ${start}`)));
  pane.press('Enter');
  model.showAgent = () => pane.screen();
  return { model, window: pane };
}

async function prepareAgent(
  [project, host, script]: Scene,
  interactive: boolean,
  { prompt = 'Do the task.', prompts = false, args = [], env }: AgentOptions = {},
): Promise<{ model: ScriptedModel; command: Command; env: Env }> {
  const { world } = project;
  const driver = DRIVERS[host]();
  const model = new ScriptedModel(project, host, driver, script);
  const { url: modelUrl, isolate } = await serveInIsolation(world, model.server);
  const launch = await driver.prepare({
    project,
    modelUrl,
    isolate,
    interactive,
    prompts,
    prompt: prompt ?? undefined,
    args,
  });
  // Lets a script run `paqad ...`, as after a global install.
  if (!world.has('agent-bin')) writeScript(world, 'agent-bin/paqad', `exec ${quote(process.execPath, BUNDLE)} "$@"`);
  const PATH = [world.path('agent-bin'), world.env().PATH].join(delimiter);
  return { model, command: isolate(launch.command), env: { PATH, ...launch.env, ...env } };
}

function writeScript(world: World, name: string, line: string): string {
  world.write({ [name]: `#!/bin/sh\n${line}\n` });
  chmodSync(world.path(name), 0o755);
  return world.path(name);
}

function quote(...words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
}
