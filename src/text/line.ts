/** What a piece of text means. `components/theme.ts` gives each tone its look. */
export type Tone =
  | 'strong'
  | 'dim'
  | 'good'
  | 'bad'
  | 'attention'
  | 'accent'
  | 'marked'
  | 'escape'
  | 'emphasis'
  | 'code'
  | 'keyword'
  | 'string'
  | 'constant'
  | 'comment';

export type Span = { readonly text: string; readonly tone?: Tone };

/** One logical line. Its text may come from anywhere: wrapping makes it safe to draw. */
export type Line = {
  readonly spans: readonly Span[];
  /** Drawn before the first row; later rows are indented by its width. */
  readonly gutter?: readonly Span[];
  /** A file name or language name: the line is code, highlighted when it comes into view. */
  readonly language?: string;
  /** Cut with an ellipsis instead of wrapping. Never for text that a person approves. */
  readonly clip?: boolean;
};

/** One row of the screen: safe text that fits the width that it was wrapped to. */
export type Row = readonly Span[];

export const BLANK_LINE: Line = { spans: [] };

export function span(text: string, tone?: Tone): Span {
  return { text, tone };
}

export function line(...parts: readonly (Span | string)[]): Line {
  return { spans: parts.map((part) => (typeof part === 'string' ? { text: part } : part)) };
}

/** Splits text at its line breaks. */
export function textLines(text: string, tone?: Tone): Line[] {
  return text.split('\n').map((part) => line(span(part, tone)));
}
