import type { HookPart } from '../hook/part.ts';

export const messagesPart: HookPart = {};
