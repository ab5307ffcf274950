import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const MANUAL = readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`);

const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const listAnchors = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map((match) =>
    match[1]!
      .toLowerCase()
      .replace(/[^\w\s-]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...MANUAL])('every link in %s leads somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !listAnchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page of the manual', () => {
  expect(MANUAL.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
