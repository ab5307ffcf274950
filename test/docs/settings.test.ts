import { test } from 'vitest';
import { SETTINGS, type Setting } from '../../src/config/table.ts';
import { expectGeneratedSection, markdownTable } from './generated-section.ts';

test('the manual lists the settings of the table', async () => {
  const rows = Object.entries<Setting<boolean | number | string>>(SETTINGS).map(
    ([key, { kind, about, reader, userOnly }]) => [
      `\`${key}\``,
      kind.default === '' ? '' : `\`${kind.default}\``,
      kind.expects,
      userOnly ? 'user file only' : kind.rank ? 'enforcement' : '',
      about,
      reader,
    ],
  );
  const headings = ['Key', 'Default', 'Values', 'Kind', 'Meaning', 'Read by'];
  await expectGeneratedSection('docs/settings.md', 'settings', markdownTable(headings, rows));
});
