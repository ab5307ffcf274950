import { checkoutStatePath } from '../state/paths.ts';
import { readRecord, UnreadableRecordError, writeRecord } from '../state/records.ts';

export const MODES = {
  step: 'hold every edit until you answer it',
  review: 'raise a verdict card for each turn that changed files',
  auto: 'raise a verdict card only when it is not Safe to merge',
} as const;

export type Mode = keyof typeof MODES;

export function readMode(root: string): Mode {
  try {
    return readRecord<{ mode: Mode }>(checkoutStatePath(root, 'mode.json'))?.mode ?? 'review';
  } catch (error) {
    // An unreadable setting never loosens a gate.
    if (error instanceof UnreadableRecordError) return 'step';
    throw error;
  }
}

export function writeMode(root: string, mode: Mode): void {
  writeRecord(checkoutStatePath(root, 'mode.json'), { mode });
}
