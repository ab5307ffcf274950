import { findCheckout } from '../../project/checkout.ts';
import { MODES, readMode, writeMode, type Mode } from '../../project/mode.ts';
import { selectedSession } from '../focus.ts';
import type { DashboardStore } from '../store.ts';
import { showToast } from '../toast.ts';

/** Offers the modes for the selected session's checkout, or for the one that the dashboard was started in. */
export function chooseMode(store: DashboardStore): void {
  const { root, name } = findCheckout(selectedSession(store.getState())?.ref.root ?? process.cwd());
  const modes = Object.keys(MODES) as Mode[];
  const choose = (index: number): void => {
    const mode = modes[index] ?? readMode(root);
    writeMode(root, mode);
    store.setState((state) => ({ modes: { ...state.modes, [root]: mode } }));
    showToast(store, `${name} is in ${mode} mode.`, 'good');
  };
  const options = modes.map((mode) => ({ label: mode.padEnd(6), description: MODES[mode] }));
  store.setState({ chooser: { title: `Mode for ${name}`, options, initial: modes.indexOf(readMode(root)), choose } });
}
