import type { Binding } from './binding.ts';

export const PANE_KEYS: readonly Binding[] = [];
