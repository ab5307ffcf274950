import type { Dashboard } from '../dashboard.ts';
import { focusedActions, visibleCard } from '../focus.ts';
import type { DashboardState, DashboardStore, TextInput } from '../store.ts';
import { attempt, showToast } from '../toast.ts';
import type { Binding } from './binding.ts';
import { editText, insertText, isCharacter } from './edit-text.ts';
import { KEY_TABLE } from './table.ts';

/** Handles the keys of one read from the terminal. Several at once are fast typing, or a paste that was not marked. */
export function pressKeys(dashboard: Dashboard, keys: readonly string[]): void {
  const { store, guard } = dashboard;
  dashboard.lastKeyAt = Date.now();
  for (const key of keys) {
    guard.notice(key);
    if (store.getState().toast) store.setState({ toast: undefined });
    const { input, chooser } = store.getState();
    if (key === 'ctrl+c' && !input) dashboard.exit('quit');
    else if (input) typeKey(store, input, key);
    // The chooser's own menu reads every other key.
    else if (chooser) store.setState({ chooser: key === 'esc' || key === 'q' ? undefined : chooser });
    else runBinding(dashboard, key, keys.length > 1);
  }
}

/** Pasted text never acts as keys. */
export function paste(dashboard: Dashboard, text: string): void {
  const { store } = dashboard;
  const { input } = store.getState();
  dashboard.lastKeyAt = Date.now();
  if (input) store.setState({ input: { ...input, ...insertText(input, text.replace(/\r\n?/g, '\n')) } });
  else showToast(store, 'Pasted text goes only into a text line, so this was ignored.');
}

function typeKey(store: DashboardStore, input: TextInput, key: string): void {
  if (key === 'esc' || key === 'ctrl+c') return store.setState({ input: undefined });
  if (key !== 'enter') return store.setState({ input: { ...input, ...editText(input, key) } });
  const obstacle = input.submit(input.text.trim());
  if (obstacle) showToast(store, obstacle);
  else if (store.getState().input === input) store.setState({ input: undefined });
}

function runBinding(dashboard: Dashboard, key: string, inBurst: boolean): void {
  const { store, guard } = dashboard;
  const state = store.getState();
  const candidates = KEY_TABLE.filter(({ keys }) => keys.includes(key));
  const binding = candidates.find((candidate) => candidate.unavailable?.(state) === undefined);

  if (!binding) {
    // A stray letter suggests that the person believes they are typing elsewhere.
    if (isCharacter(key) && !candidates.some(({ deciding }) => deciding)) guard.restart();
    const reason = candidates.at(-1)?.unavailable?.(state);
    if (reason && !inBurst && visibleCard(state)?.retired === undefined) showToast(store, reason);
    return;
  }
  const run = (): void => attempt(store, () => binding.run(dashboard, key));
  if (inBurst && binding.group !== 'Moving' && !opensTextLine(binding, state)) guard.restart();
  else if (binding.deciding) guard.admit(run);
  else run();
}

function opensTextLine({ action }: Binding, state: DashboardState): boolean {
  return action !== undefined && 'prompt' in (focusedActions(state)[action] ?? {});
}
