import type { TextProps } from 'ink';
import type { Tone } from '../src/text/line.ts';

// Mid tones and no backgrounds, so that one palette reads on light and on dark terminals.
const ORANGE = 'ansi256(166)';
const BLUE = 'ansi256(32)';

const LOOKS: Readonly<Record<Tone, TextProps>> = {
  strong: { bold: true },
  dim: { dimColor: true },
  good: { color: 'green' },
  bad: { color: 'red' },
  attention: { color: ORANGE },
  accent: { color: BLUE },
  marked: { color: 'red', bold: true, underline: true },
  escape: { color: ORANGE, inverse: true },
  emphasis: { italic: true },
  code: { color: 'ansi256(30)' },
  keyword: { color: 'ansi256(133)' },
  string: { color: 'ansi256(30)' },
  constant: { color: BLUE },
  comment: { dimColor: true },
};

export function lookOf(tone: Tone | undefined): TextProps {
  const look = tone ? LOOKS[tone] : {};
  return process.env.NO_COLOR ? { ...look, color: undefined } : look;
}
