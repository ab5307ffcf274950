import type { Command } from 'commander';

export function registerDecision(_program: Command): void {}
