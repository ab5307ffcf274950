import { errorMessage } from '../text/format.ts';
import type { Tone } from '../text/line.ts';
import type { DashboardStore } from './store.ts';

const TOAST_STAYS_MS = 6000;

/** A passing message above the footer. The next key clears it. */
export function showToast(store: DashboardStore, text: string, tone: Tone = 'attention'): void {
  const toast = { text, tone };
  store.setState({ toast });
  setTimeout(() => store.getState().toast === toast && store.setState({ toast: undefined }), TOAST_STAYS_MS).unref();
}

/** Runs work whose failure the person should read, and which must not close the dashboard on its held calls. */
export function attempt(store: DashboardStore, work: () => unknown): void {
  const report = (error: unknown): void => showToast(store, errorMessage(error), 'bad');
  try {
    Promise.resolve(work()).catch(report);
  } catch (error) {
    report(error);
  }
}
