import type { Binding } from './binding.ts';

export const MESSAGE_KEYS: readonly Binding[] = [];
