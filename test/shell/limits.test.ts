import { expect, test } from 'vitest';
import { isReadOnly } from '../../src/shell/analysis.ts';
import { MAX_COMMAND_BYTES, MAX_DEPTH, MAX_GLOB_MATCHES, MAX_STEPS } from '../../src/shell/limits.ts';
import { createScratch } from './scratch.ts';

const many = Array.from({ length: MAX_GLOB_MATCHES + 1 }, (_, index) => [`many/${index}`, '']);
const { analyze, changes, folder } = createScratch({ ...Object.fromEntries(many), ['a'.repeat(200)]: '' });

const nest = (open: string, close: string, depth: number) => `${open.repeat(depth)}ls${close.repeat(depth)}`;
const fill = (text: string) => text.repeat(900_000 / text.length);

test.each([
  ['over 1 MB', `echo ${'é'.repeat(MAX_COMMAND_BYTES / 2)}`],
  ['of too many commands', 'ls;'.repeat(MAX_STEPS + 1)],
  ['of too many words', `ls ${fill('a ')}`],
  ['of nested substitutions', nest('echo $(', ')', MAX_DEPTH + 1)],
  ['of very deeply nested substitutions', nest('$(', ')', 100_000)],
  ['of very deeply nested groups', nest('{ ', '; }', 100_000)],
  ['of nested wrappers', nest('env ', '', MAX_DEPTH + 1)],
  ['of nested evals', nest('eval ', '', MAX_DEPTH + 1)],
  ['that evaluates itself', `a='eval "$a"'; eval "$a"`],
  ['that doubles a variable', `a=aaaa; ${'a=$a$a; '.repeat(60)}`],
  ['that doubles a file', `echo aaaa > f; ${'cat f f > g; cat g g > f; '.repeat(30)}`],
  [
    'that doubles its calls',
    `f0() { ls; }; ${Array.from({ length: 25 }, (_, n) => `f${n + 1}() { f${n}; f${n}; }; `).join('')}f25`,
  ],
])('a command %s is over the limit', (_, command) => {
  const analysis = analyze(command);
  expect(analysis.unparsed?.overLimit).toBe(true);
  expect(isReadOnly(analysis)).toBe(false);
});

test.each([
  ['a long heredoc', `cat > f <<EOF\n${fill('some $HOME text\n'.padStart(80))}EOF`],
  ['nesting at the limit', nest('echo $(', ')', MAX_DEPTH)],
  ['braces that multiply', `echo ${'{a,b}'.repeat(100)} {1..999999999}`],
  ['nested loops', 'for a in {1..99}; do for b in {1..99}; do for c in {1..99}; do echo $a$b$c; done; done; done'],
  ['many branches', Array.from({ length: 60 }, (_, n) => `t && v${n}=1 && cd d${n}`).join('; ')],
  ['a pattern of many stars', `ls ${'*a'.repeat(100)}b`],
  ['an unfinished sed script', `sed 's/${'[[:a:]][]]'.repeat(500)}' f`],
  ['a long awk program', `awk '${fill('\\"')}' f`],
  ['a long path', `cat ${fill('../')}`],
  ['a long option', `rm -${'r'.repeat(20_000)} f`],
])('%s is analysed to the end', (_, command) => {
  expect(analyze(command).unparsed).toBeUndefined();
});

test('a pattern with too many matches is an unknown target in its folder', () => {
  expect(analyze('rm many/*').effects).toMatchObject([{ target: { text: 'many/*', within: folder.path('many') } }]);
});

test('a syntax error is not a limit, and the commands around it still count', () => {
  expect(analyze('rm a; done; rm b').unparsed).toEqual({ cause: "unexpected token 'done'", overLimit: false });
  expect(changes('rm a; done; rm b')).toBe('delete a, delete b');
});
