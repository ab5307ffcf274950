import type { Dashboard } from '../dashboard.ts';
import { focusedActions, focusId, topPage, visibleCard } from '../focus.ts';
import type { Action, ActionName } from '../panel.ts';
import type { DashboardState, DashboardStore } from '../store.ts';
import { attempt, showToast } from '../toast.ts';

const GONE = 'Not sent: what you were answering has gone.';

/** One row of the key table, from which dispatch, the footer, the help page and the manual are all made. */
export type Binding = {
  /** A character, or a name such as `enter`, `up` or `ctrl+d`. */
  readonly keys: readonly string[];
  /** How to write the keys, when listing them all would not do: `1-9`. */
  readonly shownAs?: string;
  readonly group: 'Answering' | 'Moving' | 'Reviewing' | 'Inspecting' | 'Dashboard';
  readonly description: string;
  /** The footer's word. Without it the key is only in the help. */
  readonly label?: string;
  readonly action?: ActionName;
  /** Waits for the key guard. */
  readonly deciding?: boolean;
  /** Why the key does nothing just now, which it says when pressed. */
  readonly unavailable?: (state: DashboardState) => string | undefined;
  run(dashboard: Dashboard, key: string): void | Promise<void>;
};

type ActionBinding = Omit<Binding, 'run' | 'unavailable' | 'action'> & {
  /** The action lets something happen, so the card's end must have been on screen. */
  readonly grants?: boolean;
};

/** Binds a key to whatever the focused card or page offers under this name. */
export function bindAction(name: ActionName, { grants, ...binding }: ActionBinding): Binding {
  return {
    ...binding,
    action: name,
    unavailable(state) {
      if (!focusedActions(state)[name]) return `There is nothing here for ${binding.keys[0]} to do.`;
      const unread = grants && visibleCard(state)?.readToEnd && !state.cardView?.endSeen;
      return unread ? 'Read to the end first: j scrolls, G jumps there.' : undefined;
    },
    run({ store }) {
      const action = focusedActions(store.getState())[name];
      return action && startAction(store, action);
    },
  };
}

export function needsMainScreen(state: DashboardState): string | undefined {
  return topPage(state) ? 'Close this page first.' : undefined;
}

export function startAction(store: DashboardStore, action: Action): void | Promise<void> {
  if ('run' in action) return action.run();
  const owner = focusId(store.getState());
  const hasGone = (): boolean => focusId(store.getState()) !== owner;
  if ('chooser' in action) {
    const choose = (index: number): void | Promise<void> =>
      hasGone() ? showToast(store, GONE) : action.chooser.choose(index);
    return store.setState({ chooser: { ...action.chooser, choose } });
  }
  const submit = (text: string): string | undefined => {
    if (hasGone()) return `${GONE} Esc closes this.`;
    if (action.required && text === '') return 'Type something, or press Esc.';
    attempt(store, () => action.submit(text));
    return undefined;
  };
  store.setState({ input: { prompt: action.prompt, text: '', cursor: 0, submit } });
}
