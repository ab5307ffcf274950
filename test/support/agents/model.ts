import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { HostId } from '../../../src/hosts/event.ts';
import { toHostCall } from '../host-calls.ts';
import type { Project } from '../project.ts';
import { matches, waitUntil, type Pattern } from '../wait-until.ts';
import type { Driver, ModelRequest, ModelResponse } from './driver.ts';
import type { FixedStep, Step } from './steps.ts';
import { Thread, type ModelReply } from './thread.ts';

/** The main conversation of a scripted model, and the server through which a CLI has it. */
export class ScriptedModel extends Thread {
  readonly server: Server;
  /** Every request as it came, system prompts and side requests included. */
  readonly requests: ModelRequest[] = [];
  /** What the CLI shows, for the message of a wait that fails. */
  showAgent = (): string => '';
  readonly #driver: Driver;
  readonly #subagents = new Map<string, Thread>();
  #failure?: unknown;

  constructor(project: Project, host: HostId, driver: Driver, script: readonly Step[]) {
    const toReplies = (step: FixedStep, thread: Thread): ModelReply[] => {
      if (step.kind === 'say') return [{ text: step.text }];
      const calls = driver.expand?.(step, project, thread) ?? [
        step.kind === 'delegate' ? driver.delegate(step.task) : toHostCall(host, step, project),
      ];
      return calls.map((call) => ({ call, text: call === calls.at(-1) ? step.saying : undefined }));
    };
    super(script, { ...driver, toReplies });
    this.#driver = driver;
    this.server = createServer((request, response) => void this.#serve(request, response));
  }

  /** Waits until the model has been sent `pattern`, in any conversation. */
  waitToBeTold(pattern: Pattern): Promise<void> {
    const threads = (): Thread[] => [this, ...this.#subagents.values()];
    return this.#until(() => threads().some(({ received }) => matches(received, pattern)), `be told ${pattern}`);
  }

  /** Waits until the model has played every step and given its last reply. The turn's end hooks may still run. */
  waitToFinish(): Promise<void> {
    return this.#until(() => this.finished && this.script.length === 0, 'finish');
  }

  /** Rethrows an error from a computed step, which would otherwise be seen only by the CLI. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  async #until(check: () => boolean, what: string): Promise<void> {
    const told = (): string => this.steps.map((played) => `${played.step.kind}: ${played.told}`).join('\n');
    await waitUntil(
      () => this.#failure ?? check(),
      () => `waited for the model to ${what}. It was told:\n${told()}\nThe agent shows:\n${this.showAgent()}`,
    );
    this.throwIfFailed();
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const request = {
        url: incoming.url!,
        headers: incoming.headers,
        body: JSON.parse((await text(incoming)) || '{}'),
      };
      this.requests.push(request);
      const answer = await this.#driver.respond(request, (news, key) => this.#findThread(key).reply(news));
      send(response, answer);
    } catch (error) {
      if (incoming.complete) this.#failure ??= error;
      response.writeHead(400).end();
    }
  }

  #findThread(key: string | undefined): Thread {
    if (key === undefined) return this;
    const known = this.#subagents.get(key);
    if (known) return known;
    const begun = [...this.#subagents.values()];
    const waiting = [this, ...begun]
      .flatMap(({ steps }) => steps)
      .filter(({ subagent }) => subagent && !begun.includes(subagent));
    const parent = waiting.find(({ step }) => step.kind === 'delegate' && key.includes(step.task)) ?? waiting[0];
    if (!parent?.subagent) throw new Error('The CLI started a subagent that has no script.');
    this.#subagents.set(key, parent.subagent);
    return parent.subagent;
  }
}

function send(response: ServerResponse, answer: ModelResponse | undefined): void {
  if (!answer) response.writeHead(404).end();
  else if ('json' in answer)
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer.json));
  else response.writeHead(200, { 'content-type': 'text/event-stream' }).end(answer.events.map(formatEvent).join(''));
}

function formatEvent(event: object): string {
  return `${'type' in event ? `event: ${String(event.type)}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
}
