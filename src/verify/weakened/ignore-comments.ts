import { findLines, splitSource, subtract } from './source-text.ts';
import type { FileTexts, Weakening } from './weakening.ts';

const CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|rb|go|rs|java|kt|cs|php)$/;
/** These switch off every rule, for a line or for the file. */
const BLANKET =
  /^\W*(?:@ts-(?:nocheck|ignore)\b|(?:es|ox)lint-disable(?:-next-line|-line)?\s*(?:--.*|\*\/)?$|biome-ignore-all\b|deno-lint-ignore-file\s*$|(?:(?:ruff|flake8): ?)?noqa(?!\s*:)|type: ?ignore(?!\[)|mypy: ?ignore-errors|pylint: ?(?:skip-file|disable=all)|nolint(?::all)?(?!:)|go:build ignore|rubocop:disable all|phpcs:(?:ignoreFile|disable\s*$))/i;
const NARROW =
  /^\W*(?:@ts-expect-error|(?:es|ox)lint-disable|biome-ignore|noqa|type: ?ignore|pylint: ?disable|nolint|rubocop:disable|@phpstan-ignore|(?:istanbul|c8|v8) ignore|pragma: no cover)/i;
const BLANKET_ATTRIBUTE = /#!?\[allow\((?:warnings|clippy::all)\)\]/g;
const GENERATED = /@generated|\b(?:auto-?|automatically |code )generated\b|DO NOT EDIT/i;
const HEADER_LENGTH = 500;

export function mayHoldIgnores(path: string): boolean {
  return CODE.test(path);
}

export function findAddedIgnores(files: readonly FileTexts[]): Weakening[] {
  const compare = (pattern: RegExp, status: Weakening['status'], label: string): Weakening[] => {
    const pairs = files.map(({ path, before, after }) => {
      const isGenerated = GENERATED.test((before ?? after ?? '').slice(0, HEADER_LENGTH));
      return {
        path,
        before: listIgnores(path, before, pattern),
        after: isGenerated ? [] : listIgnores(path, after, pattern),
      };
    });
    const moved = pairs.flatMap(({ before, after }) => subtract(before, after));
    return pairs.flatMap(({ path, before, after }) => {
      const [added] = subtract(subtract(after, before), moved);
      return added === undefined ? [] : [{ status, path, what: `${label}: ${added}` }];
    });
  };
  const blanket = compare(BLANKET, 'fail', 'a comment switches a check off');
  const narrow = compare(NARROW, 'warn', 'a comment switches a rule off');
  return [...blanket, ...narrow.filter(({ path }) => !blanket.some((other) => other.path === path))];
}

function listIgnores(path: string, text: string | undefined, pattern: RegExp): string[] {
  const source = splitSource(path, mayHoldIgnores(path) ? text : '');
  const attributes = pattern === BLANKET ? findLines(source, BLANKET_ATTRIBUTE) : [];
  return [
    ...source.comments.map((comment) => comment.trim()).filter((comment) => pattern.test(comment)),
    ...attributes,
  ];
}
