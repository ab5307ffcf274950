import { useInput, usePaste, type Key } from 'ink';
import { useEffect } from 'react';
import { focusId } from '../src/dashboard/focus.ts';
import { paste, pressKeys } from '../src/dashboard/keys/dispatch.ts';
import { useDashboard, useDashboardState } from './use-dashboard.ts';

const NAMED_KEYS: readonly (readonly [keyof Key, string])[] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageup'],
  ['pageDown', 'pagedown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'esc'],
  ['tab', 'tab'],
  ['backspace', 'backspace'],
  ['delete', 'delete'],
];

const NAMED_CHARACTERS: Readonly<Record<string, string>> = { ' ': 'space', '\r': 'enter', '\n': 'enter', '\t': 'tab' };

/** Sends the keyboard to the key table, and restarts the key guard whenever something new has been drawn. */
export function useKeys(): void {
  const dashboard = useDashboard();
  const focus = useDashboardState(focusId);
  useEffect(() => dashboard.guard.restart(), [dashboard, focus]);
  useInput((input, key) => pressKeys(dashboard, nameKeys(input, key)));
  usePaste((text) => paste(dashboard, text));
}

function nameKeys(input: string, key: Key): string[] {
  const name = NAMED_KEYS.find(([flag]) => key[flag])?.[1];
  if (name) return [name === 'tab' && key.shift ? 'shift+tab' : name];
  if (key.ctrl || key.meta) return [`${key.ctrl ? 'ctrl' : 'alt'}+${input}`];
  // Fast typing arrives as one string.
  return Array.from(input, (character) => NAMED_CHARACTERS[character] ?? character);
}
