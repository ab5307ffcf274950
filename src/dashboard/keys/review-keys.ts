import { bindAction, type Binding } from './binding.ts';

export const REVIEW_KEYS: readonly Binding[] = [
  bindAction('review', { keys: ['v'], group: 'Reviewing', label: 'review', description: 'Review the diff' }),
  bindAction('comment', {
    keys: ['c'],
    group: 'Reviewing',
    label: 'comment',
    description: 'Comment on this line or file, or edit this comment',
  }),
  bindAction('nextChange', {
    keys: [']'],
    group: 'Moving',
    label: 'next',
    description: 'Next change or comment in a diff',
  }),
  bindAction('previousChange', { keys: ['['], group: 'Moving', description: 'Previous change or comment in a diff' }),
  bindAction('nextFile', { keys: ['}', 'right'], group: 'Moving', label: 'file', description: 'Next file in a diff' }),
  bindAction('previousFile', { keys: ['{', 'left'], group: 'Moving', description: 'Previous file in a diff' }),
  bindAction('listFiles', {
    keys: ['f'],
    group: 'Reviewing',
    label: 'files',
    description: "Go to the diff's list of files",
  }),
  bindAction('edit', {
    keys: ['e'],
    group: 'Reviewing',
    label: 'editor',
    description: 'Open this line in $VISUAL or $EDITOR',
  }),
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
