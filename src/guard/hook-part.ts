import type { HookPart } from '../hook/part.ts';
import { guardCommand } from './gate.ts';

export const guardPart: HookPart = {
  gates: [
    ({ facts: { call, shell }, project, projectAt }) =>
      call.kind === 'shell' && shell ? guardCommand({ command: call.command, shell, project, projectAt }) : [],
  ],
};
