import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import type { Row } from '../src/text/line.ts';
import { lookOf } from './theme.ts';

type Props = {
  /** Already safe, and already cut to the width that they are drawn in. */
  readonly rows: readonly Row[];
};

export function Rows({ rows }: Props): ReactElement {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {rows.map((row, index) => (
        <Box key={index} height={1} flexShrink={0}>
          <Text wrap="truncate">
            {row.map(({ text, tone }, position) =>
              tone && text ? (
                <Text key={position} {...lookOf(tone)}>
                  {text}
                </Text>
              ) : (
                text
              ),
            )}
          </Text>
        </Box>
      ))}
    </Box>
  );
}
