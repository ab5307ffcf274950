import type { Command } from 'commander';

export function registerStage(_program: Command): void {}
