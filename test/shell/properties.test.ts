import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isReadOnly } from '../../src/shell/analysis.ts';
import { burying, quoting } from './generators.ts';
import { createScratch } from './scratch.ts';

const { analyze, runs, changes } = createScratch();
const SETTINGS = { seed: 20_260_101, numRuns: 1000 };

const wrapper = fc.constantFrom(
  'sudo -u a',
  'env -i A=1',
  'timeout 5',
  'nohup',
  'command',
  'npx -y',
  'uv run',
  'xargs',
);

test('wrapping, quoting and chaining never hide an invocation or its effect', () => {
  fc.assert(
    fc.property(fc.array(wrapper, { maxLength: 3 }), quoting, burying, (wrappers, toWord, bury) => {
      const command = bury([...wrappers, ...['rm', '-rf', 'my src'].map(toWord)].join(' '));
      expect(runs(command).some((words) => words.startsWith('rm|-rf|my src'))).toBe(true);
      expect(changes(command)).toContain('delete-all my src');
    }),
    SETTINGS,
  );
});

test('any text is only text when it is quoted', () => {
  fc.assert(
    fc.property(fc.string(), quoting, (text, toWord) => {
      const analysis = analyze(`echo ${toWord(`; rm x ${text}`)}`);
      expect(analysis.invocations).toMatchObject([{ program: 'echo', args: [`; rm x ${text}`] }]);
      expect(isReadOnly(analysis)).toBe(true);
    }),
    SETTINGS,
  );
});

const FRAGMENTS = String.raw`( ) { } $( $(( )) ${'${'} [[ ]] [ ] ' " \ ; ;; & && | < > << <<< <( = * ? ~ , .. # - -- -c -i -e -I {} $a $@ a / if then fi for in do done case esac f() cd eval bash xargs find -exec sed awk git env set shift read printf local cp patch ssh docker run`;

test('no input makes the analysis fail, and its ranges stay inside the command', () => {
  const fragment = fc.constantFrom(...FRAGMENTS.split(' '), '`', '\n', '\0', '😀');
  const spaced = fc.tuple(fragment, fc.constantFrom(' ', ' ', '')).map((pair) => pair.join(''));
  fc.assert(
    fc.property(fc.array(spaced, { maxLength: 25, size: 'max' }), (fragments) => {
      const command = fragments.join('');
      const { invocations, effects, unparsed } = analyze(command);
      // A fault of the analyser's own would be caught and reported with the engine's wording.
      expect(unparsed?.cause ?? '').not.toMatch(/Cannot read|is not a|is not iterable|Invalid|must be/);
      for (const { range } of [...invocations, ...effects]) {
        expect(range.start >= 0 && range.start <= range.end && range.end <= command.length).toBe(true);
      }
    }),
    { ...SETTINGS, numRuns: 10_000 },
  );
});
