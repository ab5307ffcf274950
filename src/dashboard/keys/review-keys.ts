import { bindAction, type Binding } from './binding.ts';

export const REVIEW_KEYS: readonly Binding[] = [
  bindAction('review', { keys: ['v'], group: 'Reviewing', label: 'review', description: 'Review the diff' }),
  bindAction('rerun', {
    keys: ['r'],
    group: 'Reviewing',
    label: 'run again',
    description: 'Run the checks again',
    deciding: true,
  }),
  bindAction('undo', {
    keys: ['u'],
    group: 'Reviewing',
    label: 'undo',
    description: 'Preview an undo of these changes',
  }),
];
