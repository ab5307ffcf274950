import { focusId, isArmed } from '../focus.ts';
import type { DashboardStore } from '../store.ts';

const QUIET_MS = 500;
/** Keyboards start repeating up to this long after a key goes down, which can be later than `QUIET_MS`. */
const LONGEST_REPEAT_DELAY_MS = 1100;
const LONGEST_REPEAT_GAP_MS = 120;

/** Keeps a held, late or misdirected key from answering a card that the person has not looked at. */
export type KeyGuard = {
  /** Starts the quiet half second again. Called when something new has been drawn. */
  restart(): void;
  /** Keeps deciding keys off for longer, after the screen has changed under a person who may have been about to press one. */
  holdOff(ms: number): void;
  /** Told of every key before it is dispatched. */
  notice(key: string): void;
  /** Runs the decision if the key just noticed is a deliberate press. */
  admit(decide: () => void): void;
};

export function createKeyGuard(store: DashboardStore): KeyGuard {
  let armTimer: NodeJS.Timeout | undefined;
  let offUntil = 0;
  let last = { key: '', at: 0, sinceSameKey: Infinity };
  let deferred: { timer: NodeJS.Timeout; decide: () => void } | undefined;

  function restart(): void {
    clearTimeout(armTimer);
    const focus = focusId(store.getState());
    if (store.getState().armedFocus !== undefined) store.setState({ armedFocus: undefined });
    const delay = Math.max(QUIET_MS, offUntil - performance.now());
    if (focus !== undefined) armTimer = setTimeout(() => store.setState({ armedFocus: focus }), delay).unref();
  }

  function settleDeferred(isRepeat: boolean): void {
    const waiting = deferred;
    deferred = undefined;
    clearTimeout(waiting?.timer);
    if (!isRepeat) waiting?.decide();
  }

  return {
    restart,
    holdOff(ms) {
      offUntil = performance.now() + ms;
    },
    notice(key) {
      const at = performance.now();
      settleDeferred(key === last.key);
      last = { key, at, sinceSameKey: key === last.key ? at - last.at : Infinity };
    },
    admit(decide) {
      const state = store.getState();
      if (!isArmed(state) || last.sinceSameKey < QUIET_MS) return restart();
      if (last.sinceSameKey > LONGEST_REPEAT_DELAY_MS) return decide();
      // This may be the first repeat of a held key. If so, another follows at once.
      deferred = {
        timer: setTimeout(() => settleDeferred(false), LONGEST_REPEAT_GAP_MS),
        decide: () => store.getState().armedFocus === state.armedFocus && isArmed(store.getState()) && decide(),
      };
    },
  };
}
