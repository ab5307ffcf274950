import type { Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import type { CallContext, HookContext } from './context.ts';

type Eventually<Value> = Value | Promise<Value>;

/** Changes nothing, so it can be run again when a hold is released. No outcomes means a pass. */
export type Gate = (context: CallContext) => Eventually<readonly Outcome[]>;

export type Step<Context = HookContext> = (context: Context) => Eventually<Reply | undefined | void>;

/** What one subject adds to the hook. It is loaded for every event, so it imports its heavy work lazily. */
export type HookPart = {
  /** Sees every event, before any gate. */
  readonly observe?: Step;
  readonly gates?: readonly Gate[];
  /** Says why a call that no gate stops needs no permission prompt; nothing when it does. */
  readonly permit?: (context: CallContext) => Eventually<string | undefined>;
  /** Runs once a call has passed paqad, just before the host carries it out. */
  readonly beforeRun?: Step<CallContext>;
};
