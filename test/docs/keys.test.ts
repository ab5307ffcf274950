import { test } from 'vitest';
import { KEY_TABLE } from '../../src/dashboard/keys/table.ts';
import { groupKeys } from '../../src/dashboard/pages/help.ts';
import { expectGeneratedSection, markdownTable } from './generated-section.ts';

test('the manual lists the keys of the key table', async () => {
  const tables = groupKeys(KEY_TABLE).map(({ title, rows }) =>
    markdownTable(
      ['Key', title],
      rows.map(({ keys, description }) => [keys.map((key) => `\`${key}\``).join(' '), description]),
    ),
  );
  await expectGeneratedSection('docs/dashboard.md', 'keys', tables.join('\n\n'));
});
