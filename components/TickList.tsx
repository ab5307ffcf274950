import { Box, Text, useInput, useWindowSize } from 'ink';
import { useRef, useState, type ReactElement } from 'react';
import type { Choice } from '../src/onboard/questions.ts';
import { makeVisible } from '../src/text/visible.ts';
import { lookOf } from './theme.ts';

type Props = {
  readonly title: string;
  readonly choices: readonly Choice[];
  /** Gets whether each choice is ticked, or nothing after Esc. */
  readonly onDone: (ticks: readonly boolean[] | undefined) => void;
};

/** For the title, the hint and their wrapping in a narrow pane. */
const OTHER_ROWS = 5;

export function TickList({ title, choices, onDone }: Props): ReactElement {
  const [shown, show] = useState({ cursor: 0, ticks: choices.map(({ ticked }) => ticked) });
  // Several keys can arrive between two renders.
  const latest = useRef(shown);
  useInput((input, key) => {
    if (key.escape || (key.ctrl && input === 'c')) return onDone(undefined);
    for (const pressed of key.upArrow ? 'k' : key.downArrow ? 'j' : input) {
      const { cursor, ticks } = latest.current;
      if (pressed === '\r') return onDone(ticks);
      const step = { j: 1, k: choices.length - 1 }[pressed] ?? 0;
      latest.current = {
        cursor: (cursor + step) % choices.length,
        ticks: pressed === ' ' ? ticks.with(cursor, !ticks[cursor]) : ticks,
      };
    }
    show(latest.current);
  });

  const room = Math.max(1, useWindowSize().rows - OTHER_ROWS);
  const first = Math.max(0, shown.cursor - room + 1);
  const width = Math.max(...choices.map(({ label }) => label.length)) + 1;
  const rows = choices.map(({ label, detail }, index) => (
    <Text key={label} wrap="truncate" bold={index === shown.cursor}>
      <Text {...lookOf('accent')}>{index === shown.cursor ? '› ' : '  '}</Text>
      {shown.ticks[index] ? '[x]' : '[ ]'} {label.padEnd(width)} <Text {...lookOf('dim')}>{makeVisible(detail)}</Text>
    </Text>
  ));
  return (
    <Box flexDirection="column">
      <Text {...lookOf('strong')}>{title}</Text>
      {rows.slice(first, first + room)}
      <Text {...lookOf('dim')}>{`${first + room < choices.length ? '↓ ' : ''}space tick  enter next  esc cancel`}</Text>
    </Box>
  );
}
