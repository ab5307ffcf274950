import type { Command } from 'commander';

export function registerOnboard(_program: Command): void {}
