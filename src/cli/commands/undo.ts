import type { Command } from 'commander';

export function registerUndo(_program: Command): void {}
