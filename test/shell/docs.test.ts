import { test } from 'vitest';
import * as limits from '../../src/shell/limits.ts';
import { expectGeneratedSection, markdownTable } from '../docs/generated-section.ts';

const count = (number: number) => number.toLocaleString('en');
const megabytes = (bytes: number) => `${bytes / 2 ** 20} MB`;

test('the page on shell commands states the limits in force', async () => {
  const stops = 'The analysis stops, and the command is over the limit';
  const rows = [
    [
      `${megabytes(limits.MAX_COMMAND_BYTES)} of command, or about ${megabytes(limits.MAX_EXPANDED_CHARACTERS)} once expanded`,
      stops,
    ],
    [`${limits.MAX_DEPTH} levels of nesting or wrapping`, 'The same'],
    [`${count(limits.MAX_STEPS)} commands or ${count(limits.MAX_WORDS)} words, counting repeats`, 'The same'],
    [`${count(limits.MAX_BRACE_WORDS)} words from one brace expansion`, 'The word is unknown'],
    [
      `${count(limits.MAX_GLOB_MATCHES)} matches of a glob, or ${count(limits.MAX_FOLDER_ENTRIES)} folder entries in all`,
      'The word is unknown',
    ],
    [
      `${limits.MAX_REPEATS} rounds of a loop or items for \`xargs\`, or ${limits.MAX_VARIABLES} variables`,
      'The value is unknown',
    ],
    [`${limits.MAX_SCOPES} possible states of the shell at one point`, 'What differs between them is unknown'],
    [
      `${count(limits.MAX_PROGRAM_LENGTH)} characters of sed or awk, or a patch file of ${megabytes(limits.MAX_FILE_BYTES)}`,
      'Its effects are unknown',
    ],
  ];
  await expectGeneratedSection('docs/shell.md', 'limits', markdownTable(['Limit', 'Past it'], rows));
});
