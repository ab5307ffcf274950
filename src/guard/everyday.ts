import type { Invocation } from '../shell/analysis.ts';
import { isListed } from '../shell/options.ts';

/** No table names these, and they hand on no command that the analysis has not listed. A test holds the tables to that. */
export const EVERYDAY_PROGRAMS = [
  'git cd pwd ls cat head tail wc sort uniq cut tr grep rg sed jq diff tee echo printf test [ true false sleep export set',
  'source . mkdir touch cp mv ln which date make just go gofmt golangci-lint pytest tox ruff mypy pyright black pip pip3',
  'tsc vitest jest mocha playwright eslint oxlint prettier oxfmt biome vite rspec rubocop phpunit cmake ctest bundle composer',
].join(' ');

/** The tables name these only with one of the words below. */
export const PACKAGE_MANAGERS = 'npm pnpm yarn bun cargo uv poetry';
export const RULED_WORD = /publish|yank|release|sqlx|^(?:-[ep]|--eval|--print)/i;

/** Whether a program can skip the rule tables, which take milliseconds to load. Its files and scripts are still judged. */
export function isEveryday({ program, args, stdin }: Invocation): boolean {
  if (isListed(program, EVERYDAY_PROGRAMS)) return true;
  if (isListed(program, PACKAGE_MANAGERS)) return stdin === undefined && !args.some((arg) => RULED_WORD.test(arg));
  // The module of `python -m` is listed by itself.
  return program === 'node' ? args[0] === '--test' : /^python[\d.]*$/.test(program) && args[0] === '-m';
}
