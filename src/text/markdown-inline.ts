import type { MarkedToken, Token, Tokens } from 'marked';
import { span, type Line, type Span, type Tone } from './line.ts';

/** The lines of a paragraph, with the breaks that its author made. */
export function inlineLines(tokens: readonly Token[], tone?: Tone): Line[] {
  const lines: Span[][] = [[]];
  for (const part of inlineSpans(tokens, tone)) {
    for (const [index, text] of part.text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ ...part, text });
    }
  }
  return lines.map((spans) => ({ spans }));
}

export function inlineSpans(tokens: readonly Token[], tone?: Tone): Span[] {
  return (tokens as readonly MarkedToken[]).flatMap((token) => {
    switch (token.type) {
      case 'strong':
        return inlineSpans(token.tokens, 'strong');
      case 'em':
        return inlineSpans(token.tokens, tone ?? 'emphasis');
      case 'codespan':
        return [span(token.text, 'code')];
      case 'escape':
        return [span(token.text, tone)];
      case 'br':
        return [span('\n')];
      case 'link':
        return linkSpans(token, tone);
      case 'checkbox':
        return [];
      default:
        return [span(token.raw, tone)];
    }
  });
}

function linkSpans(link: Tokens.Link, tone: Tone | undefined): Span[] {
  // A bare address is its own target, and a reference's target is shown where it is defined.
  if (!link.raw.startsWith('[') || !link.raw.endsWith(')')) return [span(link.raw, 'accent')];
  const target = link.title ? `${link.href} "${link.title}"` : link.href;
  return [...inlineSpans(link.tokens, tone), span(' (', tone), span(target, 'accent'), span(')', tone)];
}
