import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

/** Fails when the part of a page between `<!-- NAME -->` and `<!-- /NAME -->` is stale. `vitest -u` rewrites it. */
export async function expectGeneratedSection(page: string, name: string, text: string) {
  const path = fileURLToPath(new URL(`../../${page}`, import.meta.url));
  const section = new RegExp(`<!-- ${name} -->[^]*<!-- /${name} -->`);
  const current = readFileSync(path, 'utf8');
  expect(current).toMatch(section);
  await expect(current.replace(section, () => `<!-- ${name} -->\n${text}\n<!-- /${name} -->`)).toMatchFileSnapshot(
    path,
  );
}

export function markdownTable(headings: string[], rows: string[][]) {
  const toRow = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [toRow(headings), toRow(headings.map(() => '---')), ...rows.map(toRow)].join('\n');
}
