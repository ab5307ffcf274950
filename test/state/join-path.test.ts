import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathInside } from '../../src/project/checkout.ts';
import { joinPath } from '../../src/state/join-path.ts';

const part = fc.string({ unit: fc.constantFrom('/', '.', 'a', 'b'), maxLength: 6 });
const SEEDED = { seed: 7, numRuns: 5000 };

test('joinPath gives what path.join gives', () => {
  fc.assert(
    fc.property(part, fc.array(part, { maxLength: 3 }), (folder, names) => {
      expect(joinPath(folder, ...names)).toBe(join(folder, ...names));
    }),
    SEEDED,
  );
});

test('pathInside agrees with path.relative', () => {
  fc.assert(
    fc.property(part, (rest) => {
      const below = relative('/a', `/a${rest}`);
      expect(pathInside('/a', `/a${rest}`)).toBe(/^\.\.(?:\/|$)/.test(below) ? undefined : below);
    }),
    SEEDED,
  );
});
