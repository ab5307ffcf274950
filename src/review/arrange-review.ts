import { plural } from '../text/format.ts';
import { BLANK_LINE, line, span, textLines } from '../text/line.ts';
import { nameSpot, type ReviewComment } from './comments.ts';
import type { FileRows, ReviewRow } from './diff-rows.ts';

const BAR = span('│ ', 'attention');

/** The list of files, the comments whose lines have gone, then each file's diff with its comments under their lines. */
export function arrangeReview(files: readonly FileRows[], comments: readonly ReviewComment[]): ReviewRow[] {
  const placed = new Map<ReviewRow | undefined, ReviewComment[]>();
  for (const comment of comments) {
    const row = findCommentedRow(files, comment);
    placed.set(row, [...(placed.get(row) ?? []), comment]);
  }
  const rows = [...files.map((file) => toEntry(file, comments)), ...listUnplaced(placed.get(undefined) ?? [])];
  for (const file of files) {
    for (const row of file.rows) {
      rows.push(row);
      for (const comment of placed.get(row) ?? []) rows.push(...toCommentRows(comment, row.editAt));
    }
  }
  return rows;
}

/** A line keeps its comment when it moves. A look-alike does not get it: a wrong place is worse than none. */
function findCommentedRow(files: readonly FileRows[], { path, quote }: ReviewComment): ReviewRow | undefined {
  const file = files.find((each) => each.path === path);
  if (!file || !quote) return file?.heading;
  const distance = ({ spot }: ReviewRow): number => Math.abs((spot?.quote?.number ?? 0) - quote.number);
  const alike = file.rows
    .filter(({ spot }) => spot?.quote?.text === quote.text && spot.quote.isRemoved === quote.isRemoved)
    .sort((first, second) => distance(first) - distance(second));
  const isDistinctive = alike.length === 1 && /\w{3}/.test(quote.text);
  return isDistinctive ? alike[0] : alike.find(({ spot }) => spot?.quote?.above === quote.above);
}

function toEntry({ path, heading }: FileRows, comments: readonly ReviewComment[]): ReviewRow {
  const count = comments.filter((comment) => comment.path === path).length;
  const noted = span(count > 0 ? ` ${plural(count, 'comment')}` : '', 'attention');
  const spans = heading.line.spans.map((part) => (part.tone === 'strong' ? span(part.text) : part));
  return { ...heading, kind: 'entry', line: line(...spans, noted) };
}

function listUnplaced(comments: readonly ReviewComment[]): ReviewRow[] {
  if (comments.length === 0) return [];
  const rows = comments.flatMap((comment): ReviewRow[] => [
    { line: line(span(nameSpot(comment), 'dim')) },
    ...(comment.quote
      ? [{ line: { gutter: [span('> ', 'dim')], spans: [span(comment.quote.text)], clip: true } }]
      : []),
    ...toCommentRows(comment, comment.quote?.number),
  ]);
  return [{ line: BLANK_LINE }, { line: line(span('Comments on lines not in this diff', 'strong')) }, ...rows];
}

function toCommentRows(comment: ReviewComment, editAt: number | undefined): ReviewRow[] {
  return textLines(comment.text, 'attention').map((text, index) => ({
    line: { ...text, gutter: [span(index === 0 ? ' you ' : '     ', 'dim'), BAR] },
    ...(index === 0 && { kind: 'comment', spot: comment, editAt, comment }),
  }));
}
