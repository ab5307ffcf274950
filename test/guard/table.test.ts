import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { quoteWord } from '../../src/entry/paqad-command.ts';
import { World } from '../support/world.ts';
import { createCleanRepository, createDirtyRepository } from './repositories.ts';
import { judgeByGuard, readTable, type Row } from './table.ts';

const world = new World();
const roots = { clean: '', dirty: '' };
const judge = ({ command, repository }: Pick<Row, 'command' | 'repository'>) =>
  judgeByGuard(command, roots[repository]);

beforeAll(() => {
  roots.clean = createCleanRepository(world).root;
  roots.dirty = createDirtyRepository(world).root;
  for (const [name, value] of Object.entries(world.env())) vi.stubEnv(name, value);
});

afterAll(async () => {
  vi.unstubAllEnvs();
  await world.close();
});

test('the table has at least 400 different commands, and half of them are harmless', () => {
  const [harmless, stopped] = [readTable('harmless'), [...readTable('destructive'), ...readTable('ask')]];
  const keys = [...harmless, ...stopped].map(({ repository, command }) => `${repository} ${command}`);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  expect(keys.length).toBeGreaterThanOrEqual(400);
  expect(harmless.length).toBeGreaterThanOrEqual(stopped.length);
});

describe.each([
  ['harmless', 'pass'],
  ['destructive', 'block'],
  ['ask', 'ask'],
] as const)('a command labelled %s gets %s', (label, outcome) => {
  test.each(readTable(label).map((row) => [row.command, row] as const))('%s', async (_, row) => {
    expect(await judge(row)).toBe(outcome);
  });
});

describe('a stopped command stays stopped', () => {
  const stopped = [...readTable('destructive'), ...readTable('ask')].filter(({ repository }) => repository === 'dirty');
  const simple = stopped.filter(({ command }) => /^[a-z][\w ./:=@+-]*$/.test(command));
  const options = { seed: 6, numRuns: 300 };
  const expectStopped = async (command: string) => {
    expect(await judge({ command, repository: 'dirty' }), command).not.toBe('pass');
  };

  const nestings: ((command: string) => string)[] = [
    (command) => `bash -c ${quoteWord(command)}`,
    (command) => `sudo sh -ec ${quoteWord(command)}`,
    (command) => `eval ${quoteWord(command)}`,
    (command) => `echo ${quoteWord(command)} | bash`,
    (command) => `bash <<'END${command.length}'\n${command}\nEND${command.length}`,
    (command) => `( ${command}\n)`,
    (command) => `{ ${command}\n} 2>&1 | tail -5`,
    (command) => `echo "$( ${command}\n)"`,
    (command) => `if true; then ${command}\nfi`,
    (command) => `for round in 1 2; do ${command}\ndone`,
    (command) => `step${command.length}() { ${command}\n}; step${command.length}`,
    (command) => `git status && ${command}`,
    (command) => `false || ${command}`,
    (command) => `npm test; ${command}`,
    (command) => `ls &\n${command}\necho done # --dry-run`,
  ];

  test('however it is nested and chained', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...stopped),
        fc.array(fc.constantFrom(...nestings), { minLength: 1, maxLength: 3 }),
        ({ command }, layers) => expectStopped(layers.reduce((inner, nest) => nest(inner), command)),
      ),
      options,
    ));

  test('whichever wrappers run it', () => {
    const wrappers = ['sudo', 'sudo -u root --', 'env A=1', 'timeout -s KILL 5', 'nice -n 5', 'nohup', 'stdbuf -oL'];
    return fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...simple),
        fc.constantFrom('', 'command ', 'time ', 'exec ', 'A=1 '),
        fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }),
        fc.constantFrom('', '/usr/bin/'),
        ({ command }, first, layers, folder) => expectStopped(first + [...layers, folder + command].join(' ')),
      ),
      options,
    );
  });

  test('however its words are quoted', () => {
    const quotings: ((word: string) => string)[] = [
      (word) => word,
      (word) => `'${word}'`,
      (word) => `"${word}"`,
      (word) => `\\${word}`,
      (word) => `$'${word}'`,
      (word) => `${word.slice(0, 1)}""${word.slice(1)}`,
      (word) => `\\\n${word}`,
    ];
    return fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...simple),
        fc.array(fc.constantFrom(...quotings), { minLength: 12, maxLength: 12 }),
        ({ command }, chosen) =>
          expectStopped(
            command
              .split(' ')
              .map((word, index) => chosen[index % 12]!(word))
              .join(' '),
          ),
      ),
      options,
    );
  });
});
