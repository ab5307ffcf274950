import { expect, test } from 'vitest';
import { isDocumentationPath, isSourcePath } from '../../src/stages/source-path.ts';

test.each([
  'src/cart.ts',
  'test/cart.test.ts',
  'package-lock.json',
  '.github/workflows/ci.yml',
  '.gitignore',
  'docs/conf.py',
  'docs/site/app.tsx',
  'docs/requirements.txt',
  'requirements.txt',
  'src/readme.ts',
  'scripts/changelog',
])('%s is source', (path) => expect(isSourcePath(path)).toBe(true));

test.each(['README', 'LICENSE.txt', 'src/NOTES.md', 'docs/guide.rst', 'docs/img/flow.png'])(
  '%s is documentation',
  (path) => expect([isSourcePath(path), isDocumentationPath(path)]).toEqual([false, true]),
);

test.each(['PLAN.md', 'docs/plans/cart.md', 'cart.spec.md', '.paqad/ledger/x.jsonl', '.claude/agents/a.md'])(
  '%s is neither',
  (path) => expect([isSourcePath(path), isDocumentationPath(path)]).toEqual([false, false]),
);

test.each(['../other/a.ts', '/tmp/a.ts'])('%s is outside', (path) => expect(isSourcePath(path)).toBe(false));
