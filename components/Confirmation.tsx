import { Text, useInput } from 'ink';
import type { ReactElement } from 'react';
import { lookOf } from './theme.ts';

type Props = {
  readonly question: string;
  /** Gets nothing after Esc. */
  readonly onDone: (isYes: boolean | undefined) => void;
};

/** Enter is no answer, so that one pressed twice on the question before approves nothing. */
export function Confirmation({ question, onDone }: Props): ReactElement {
  useInput((input, key) => {
    if (key.escape || (key.ctrl && input === 'c')) onDone(undefined);
    else if (!key.ctrl && /^[yn]\r?$/i.test(input)) onDone(/y/i.test(input));
  });
  return (
    <Text>
      <Text {...lookOf('strong')}>{question}</Text> <Text {...lookOf('dim')}>y approve{'   '}n not now</Text>
    </Text>
  );
}
