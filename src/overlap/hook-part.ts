import type { HookPart } from '../hook/part.ts';

export const overlapPart: HookPart = {};
