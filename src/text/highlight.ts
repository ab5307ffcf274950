import { parse, type TokenType } from 'sugar-high/core';
import { lang, languages, type Language } from 'sugar-high/lang';
import type { Span, Tone } from './line.ts';
import { joinSpans, sliceSpans } from './spans.ts';

const LONGEST_LINE = 2000;
const TONES: Partial<Record<TokenType, Tone>> = { keyword: 'keyword', string: 'string', comment: 'comment' };
const CONSTANT = /^(?:\d[\w.]*|true|false|null|undefined|nil|None|True|False)$/;
const ALIASES = new Map(Object.entries({ mjs: 'js', cjs: 'js', mts: 'ts', cts: 'ts', h: 'c', hpp: 'cpp' }));

/** Colours one line of code. The text stays as it is, and so does every tone that it already has. */
export function highlight(spans: readonly Span[], nameOrPath: string): readonly Span[] {
  const language = findLanguage(nameOrPath);
  const text = joinSpans(spans);
  if (!language || text.length > LONGEST_LINE) return spans;
  const coloured: Span[] = [];
  let offset = 0;
  for (const { type, value } of parse(text, language.config).lines[0]?.tokens ?? []) {
    // One line alone cannot tell a shell comment from a `#` in a word or string, and code that runs must not be dimmed.
    const doubtful = type === 'comment' && language.id === 'shell';
    const tone = CONSTANT.test(value) && type !== 'string' ? 'constant' : doubtful ? undefined : TONES[type];
    for (const part of sliceSpans(spans, offset, offset + value.length)) append(coloured, part.text, part.tone ?? tone);
    offset += value.length;
  }
  return [...coloured, ...sliceSpans(spans, offset, text.length)];
}

function findLanguage(nameOrPath: string): Language | undefined {
  const name = nameOrPath.split(/[./\\]/).at(-1) ?? '';
  const id = lang(ALIASES.get(name) ?? name);
  // Prose has apostrophes, which would be coloured as strings.
  if (id === 'plaintext' || id === 'markdown') return undefined;
  return languages.find((language) => language.id === id);
}

function append(spans: Span[], text: string, tone: Tone | undefined): void {
  const last = spans.at(-1);
  if (last && last.tone === tone) spans[spans.length - 1] = { text: last.text + text, tone };
  else spans.push({ text, tone });
}
