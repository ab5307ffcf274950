import type { HostCall } from '../actions.ts';
import type { FixedStep, Step } from './steps.ts';

/** What a request holds that the one before it did not. */
export type News = { readonly result?: string; readonly context: readonly string[] };
export type ModelReply = { readonly text?: string; readonly call?: HostCall };

export type PlayedStep = {
  readonly step: FixedStep;
  /** The call's output or refusal. Absent until the host has reported it, and for `say`. */
  result?: string;
  /** Whatever else came back: a hook's context, a turn's feedback, the next prompt. */
  readonly context: string[];
  /** Both of the above as one text, since hosts differ in where they put a hook's words. */
  told: string;
  readonly subagent?: Thread;
};

export type ThreadRules = {
  /** The replies that make up a step. All but the last only prepare for it. */
  toReplies(step: FixedStep, thread: Thread): ModelReply[];
  /** The call that waits on, if `result` says that a call has not ended yet. */
  poll?(result: string): HostCall | undefined;
  /** How a subagent ends, if not with plain text. */
  readonly finishSubagent?: HostCall;
};

/** One conversation of the scripted model, and the live report of what it was told. */
export class Thread {
  /** What came before the first step: the prompt, and context from the session's start. */
  opening = '';
  /** Everything so far, apart from the system prompt. */
  received = '';
  readonly steps: PlayedStep[] = [];
  /** Steps not yet played. Push to it to script a later turn. */
  readonly script: Step[];
  /** The model has run out of steps and ended its turn. */
  finished = false;
  readonly #rules: ThreadRules;
  readonly #lastWord: ModelReply;
  #queued: ModelReply[] = [];

  constructor(script: readonly Step[], rules: ThreadRules, lastWord: ModelReply = { text: 'Done.' }) {
    this.script = [...script];
    this.#rules = rules;
    this.#lastWord = lastWord;
  }

  async reply(news: News): Promise<ModelReply> {
    this.#record(news);
    const last = this.steps.at(-1);
    const poll = last?.step.moveOn ? undefined : this.#rules.poll?.(news.result ?? '');
    if (poll) return { call: poll };
    if (this.#queued.length === 0) this.#queued = await this.#playNext(last?.told ?? this.opening);
    const reply = this.#queued.shift() ?? this.#lastWord;
    this.finished = this.script.length === 0 && (reply === this.#lastWord || !reply.call);
    return reply;
  }

  #record({ result, context }: News): void {
    const told = [result ?? [], context].flat().join('\n');
    this.received += `${told}\n`;
    const last = this.steps.at(-1);
    if (!last) this.opening += told;
    if (!last || this.#queued.length > 0) return;
    last.result = result ?? last.result;
    last.context.push(...context);
    last.told = [last.result ?? [], last.context].flat().join('\n');
  }

  async #playNext(told: string): Promise<ModelReply[]> {
    let step = this.script.shift();
    for (; typeof step === 'function'; step = this.script.shift()) this.script.unshift(...[await step(told)].flat());
    if (!step) return [];
    const call = this.#rules.finishSubagent;
    const subagent = step.subagent && new Thread(step.subagent, this.#rules, call && { call });
    this.steps.push({ step, context: [], told: '', subagent });
    return this.#rules.toReplies(step, this);
  }
}
