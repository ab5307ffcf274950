import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { BLANK_LINE, line, span, textLines, type Line, type Span } from './line.ts';
import { inlineLines, inlineSpans } from './markdown-inline.ts';
import { joinSpans } from './spans.ts';
import { rowWidth } from './wrap.ts';

/** The lexer recurses and is not linear: a text that is longer or deeper than this is shown as it was written. */
const LONGEST_SOURCE = 50_000;
const TOO_DEEP = /(?:[>*_[+-] *|\d[.)] +){60}(?<![*_-]{8}|(?:[*_-] ){8})|(?:[*_-] +){60}|[*_]{200}/;
const MARKUP = /[\s#*_`~>|:+\-=\\[\]()<"'.]/g;
const NARROWEST_CARD = 36;
const BAR = span('│ ', 'dim');

/** Markdown for reading in full: HTML, comments and link targets are shown. Tables are aligned if they fit `width`. */
export function markdownLines(markdown: string, width: number = NARROWEST_CARD): Line[] {
  const source = markdown
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .trimEnd();
  // The lexer would turn a lone CR into a line break.
  if (source.length > LONGEST_SOURCE || source.includes('\r') || TOO_DEEP.test(source)) return textLines(source);
  const lines = listBlocks(Lexer.lex(source), width, true);
  return showsAll(lines, source) ? lines : textLines(source);
}

/** The lexer drops some text, such as a table's surplus cells and a link's second definition. */
function showsAll(lines: readonly Line[], source: string): boolean {
  const shown = lines.map(({ gutter = [], spans }) => joinSpans([...gutter, ...spans])).join('');
  let position = 0;
  for (const character of source.replace(MARKUP, '')) {
    position = shown.indexOf(character, position) + 1;
    if (position === 0) return false;
  }
  return true;
}

function listBlocks(tokens: readonly Token[], width: number, spaced: boolean): Line[] {
  const blocks = (tokens as readonly MarkedToken[]).filter(({ type }) => type !== 'space' && type !== 'checkbox');
  return blocks.flatMap((token, index) => {
    const previous = blocks[index - 1];
    const close = previous?.type === 'heading' && previous.depth > 1 && token.type !== 'heading';
    return [...(spaced && previous && !close ? [BLANK_LINE] : []), ...listBlock(token, width)];
  });
}

function listBlock(token: MarkedToken, width: number): Line[] {
  switch (token.type) {
    case 'heading':
      return hang(inlineLines(token.tokens, 'strong'), span(`${'#'.repeat(token.depth)} `, 'accent'));
    case 'paragraph':
    case 'text':
      return token.tokens ? inlineLines(token.tokens) : textLines(token.raw);
    case 'list':
      return token.items.flatMap((item) => listItem(item, width));
    case 'blockquote':
      return hang(listBlocks(token.tokens, width - 2, true), BAR, BAR);
    case 'code':
      return listCode(token);
    case 'table':
      return listTable(token, width);
    case 'hr':
      return [line(span('─'.repeat(12), 'dim'))];
    default:
      return textLines(token.raw.trimEnd());
  }
}

function listItem(item: Tokens.ListItem, width: number): Line[] {
  const number = /^\s*(\d+[.)])/.exec(item.raw)?.[1];
  const box = item.task ? /\[.\]/.exec(item.raw)?.[0] : undefined;
  const marker = `${[number, box].filter(Boolean).join(' ') || '•'} `;
  return hang(
    listBlocks(item.tokens, width - marker.length, item.loose),
    span(marker, item.checked ? 'good' : 'accent'),
  );
}

function listCode({ lang = '', text }: Tokens.Code): Line[] {
  const language = lang.split(/\s/, 1)[0] ?? '';
  const code = textLines(text).map((found) => ({ ...found, language, gutter: [BAR] }));
  return lang === '' ? code : [{ gutter: [span('╭ ', 'dim')], spans: [span(lang, 'dim')] }, ...code];
}

function listTable(table: Tokens.Table, width: number): Line[] {
  const header = table.header.map((cell) => inlineSpans(cell.tokens, 'strong'));
  const rows = [header, ...table.rows.map((row) => row.map((cell) => inlineSpans(cell.tokens)))];
  const widths = header.map((_, column) => Math.max(...rows.map((row) => rowWidth(row[column] ?? []))));
  const aligned = widths.reduce((sum, next) => sum + 3 + next) <= width;
  return rows.map((row) => ({
    gutter: aligned ? [] : [span(row === header ? '  ' : '• ', 'accent')],
    spans: row.flatMap((cell, column) => {
      if (column === row.length - 1) return cell;
      const padding = aligned ? (widths[column] ?? 0) - rowWidth(cell) : 0;
      return [...cell, span(`${' '.repeat(padding)} │ `, 'dim')];
    }),
  }));
}

function hang(lines: readonly Line[], first: Span, later: Span = span(' '.repeat(first.text.length))): Line[] {
  return (lines.length > 0 ? lines : [BLANK_LINE]).map((found, index) => ({
    ...found,
    gutter: [index === 0 ? first : later, ...(found.gutter ?? [])],
  }));
}
