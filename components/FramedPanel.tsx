import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Frame } from '../src/dashboard/screen/frames.ts';
import { OptionMenu } from './OptionMenu.tsx';
import { Rows } from './Rows.tsx';
import { lookOf } from './theme.ts';

type Props = { readonly frame: Frame };

export function FramedPanel({ frame: { columns, tone, top, rows, menu, bottom } }: Props): ReactElement {
  const { color, dimColor } = lookOf(tone);
  return (
    <Box flexDirection="column" width={columns} flexShrink={0}>
      <Rows rows={[top]} />
      <Box
        flexDirection="column"
        paddingX={1}
        borderStyle="round"
        borderTop={false}
        borderBottom={false}
        borderColor={color}
        borderDimColor={dimColor}
      >
        <Rows rows={rows} />
        {menu && <OptionMenu {...menu} />}
      </Box>
      <Rows rows={[bottom]} />
    </Box>
  );
}
