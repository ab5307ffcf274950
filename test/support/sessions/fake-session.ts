import { randomUUID } from 'node:crypto';
import type { HostId } from '../../../src/hosts/event.ts';
import { ask, plan, read, replace, run, write, type Action, type QuestionSpec } from '../actions.ts';
import { toHostCall } from '../host-calls.ts';
import type { Project } from '../project.ts';
import { paqadCommand, type Env } from '../world.ts';
import { readReply, trackReply, type HookReply, type PendingReply } from './hook-reply.ts';
import { HostProcess } from './host-process.ts';
import { DIALECTS, type Call, type Dialect, type Fields } from './payloads.ts';

export type SessionOptions = { readonly id?: string; readonly env?: Env; readonly deadlineSecs?: number };

/** A session that has sent its start event. */
export async function startSession(
  project: Project,
  host: HostId = 'claude-code',
  options?: SessionOptions,
): Promise<FakeSession> {
  const session = new FakeSession(project, host, options);
  await session.start();
  return session;
}

/** Sends one host's payloads through the real `paqad hook`. Only `perform` touches the project. */
export class FakeSession {
  readonly host: HostId;
  /** Set it to move the agent, as a `cd` would. */
  project: Project;
  id: string;
  /** Added to every payload from now on, such as a subagent's `agent_id` and `agent_type`. */
  fields: Fields = {};
  readonly #dialect: Dialect;
  readonly #process: HostProcess;
  readonly #command: string[];
  readonly #env: Record<string, string>;
  #turn = { id: randomUUID(), prompt: '' };
  readonly #calls = new Map<Action, Call>();
  #lastAction?: Action;

  constructor(project: Project, host: HostId, { id = randomUUID(), env, deadlineSecs }: SessionOptions = {}) {
    this.host = host;
    this.project = project;
    this.id = id;
    this.#dialect = DIALECTS[host];
    this.#process = new HostProcess(project.world);
    this.#command = ['hook', host, ...(deadlineSecs === undefined ? [] : ['--deadline-secs', String(deadlineSecs)])];
    const ownEnv = {
      'claude-code': {
        CLAUDE_PID: String(this.pid),
        CLAUDE_PROJECT_DIR: project.root,
        CLAUDECODE: '1',
        CLAUDE_CODE_SESSION_ATTENDED: '1',
      },
      'codex-cli': {},
      'gemini-cli': { GEMINI_PROJECT_DIR: project.root, CLAUDE_PROJECT_DIR: project.root },
    }[host];
    this.#env = project.world.env({ ...ownEnv, ...env });
  }

  /** The stand-in for the host's process. */
  get pid(): number {
    return this.#process.pid;
  }

  /** Named in every payload. The file exists only if the test writes it. */
  get transcriptPath(): string {
    return this.project.world.home.path(this.#dialect.transcriptFolder, `${this.id}.jsonl`);
  }

  start(source: 'startup' | 'resume' | 'clear' | 'compact' = 'startup'): PendingReply {
    return this.send({ hook_event_name: 'SessionStart', source });
  }

  prompt(text = 'Do the task.'): PendingReply {
    this.#turn = { id: randomUUID(), prompt: text };
    return this.send(this.#dialect.prompt(text));
  }

  beforeTool(action: Action): PendingReply {
    const call = { ...toHostCall(this.host, action, this.project), id: `call_${randomUUID()}` };
    this.#calls.set(action, call);
    this.#lastAction = action;
    return this.send(this.#dialect.beforeTool(call));
  }

  write = (path: string, content: string): PendingReply => this.beforeTool(write(path, content));
  edit = (path: string, from: string, to: string): PendingReply => this.beforeTool(replace(path, from, to));
  shell = (command: string): PendingReply => this.beforeTool(run(command));
  read = (path: string): PendingReply => this.beforeTool(read(path));
  plan = (text: string): PendingReply => this.permission(plan(text));
  question = (...questions: QuestionSpec[]): PendingReply =>
    this.host === 'codex-cli' ? this.beforeTool(ask(...questions)) : this.permission(ask(...questions));

  /** The before-tool event and then, unless that settled it, the host's own request. A string is a command. */
  permission(wanted: Action | string): PendingReply {
    const action = typeof wanted === 'string' ? run(wanted) : wanted;
    const request = (before: HookReply): HookReply | PendingReply =>
      before.refused || before.decision === 'allowed'
        ? before
        : this.send(this.#dialect.permission(this.#calls.get(action)!));
    return trackReply(this.beforeTool(action).then(request));
  }

  /** Reports the end of the latest call, or of an earlier `action`. */
  afterTool({ action = this.#lastAction, output = '', failed = false } = {}): PendingReply {
    const call = action && this.#calls.get(action);
    if (!call) throw new Error('afterTool needs an action that this session has begun.');
    return this.send(this.#dialect.afterTool(call, output, failed));
  }

  /** A whole call: unless it is refused, the write, replacement or command really happens. Gives the first reply. */
  perform(action: Action): PendingReply {
    const finish = async (before: HookReply): Promise<HookReply> => {
      if (!before.refused) await this.afterTool({ action, ...(await carryOut(action, this.project)) });
      return before;
    };
    return trackReply(this.beforeTool(action).then(finish));
  }

  stop(message = 'Done.', fields?: Fields): PendingReply {
    return this.send({ ...this.#dialect.stop(message, this.#turn.prompt), ...fields });
  }

  /** Esc: signals the waiting hooks as this host does, then sends its event. */
  interrupt(): PendingReply {
    if (!this.#dialect.interrupt) throw new Error(`${this.host} tells hooks nothing of Esc.`);
    this.#process.signalHooks(this.#dialect.interrupt.signal);
    return this.send(this.#dialect.interrupt.fields);
  }

  end(reason = 'other'): PendingReply {
    return this.send({ hook_event_name: 'SessionEnd', reason });
  }

  /** `/clear`: the same process goes on under a new session id. */
  async clear(): Promise<HookReply> {
    await this.end('clear');
    this.id = randomUUID();
    return this.start('clear');
  }

  /** SIGKILL for the host alone. A reply that was held resolves, empty, once its hook has ended. */
  kill(): Promise<void> {
    return this.#process.kill();
  }

  /** Any event: `fields` go on top of those that every payload has. */
  send(fields: Fields): PendingReply {
    const origin = { session_id: this.id, transcript_path: this.transcriptPath, cwd: this.project.root };
    return this.sendText(
      JSON.stringify({ ...origin, ...this.#dialect.common(this.#turn.id), ...this.fields, ...fields }),
    );
  }

  sendText(input: string): PendingReply {
    const job = { command: paqadCommand(...this.#command), cwd: this.project.root, env: this.#env, input };
    return trackReply(this.#process.runHook(job).then((result) => readReply(this.host, result)));
  }
}

async function carryOut(action: Action, project: Project): Promise<{ output?: string; failed?: boolean }> {
  if (action.kind === 'write') project.write({ [action.path]: action.content });
  if (action.kind === 'replace')
    project.write({ [action.path]: project.read(action.path).replace(action.from, () => action.to) });
  if (action.kind === 'tool') throw new Error(`perform cannot carry out ${action.tool}: use beforeTool and afterTool.`);
  if (action.kind === 'read') return { output: project.read(action.path) };
  if (action.kind !== 'run') return {};
  const { stdout, stderr, exitCode } = await project.world.run(['bash', '-c', action.command], { cwd: project.root });
  return { output: stdout + stderr, failed: exitCode !== 0 };
}
