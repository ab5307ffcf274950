import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useDashboardState } from '../hooks/use-dashboard.ts';
import { useDerived } from '../hooks/use-derived.ts';
import { useKeys } from '../hooks/use-keys.ts';
import { useTerminalLoan } from '../hooks/use-terminal-loan.ts';
import { countWaiting, isTooSmall } from '../src/dashboard/focus.ts';
import { footerRow } from '../src/dashboard/screen/footer-row.ts';
import { pageFrame } from '../src/dashboard/screen/frames.ts';
import { headerRow } from '../src/dashboard/screen/header-row.ts';
import { promptRows } from '../src/dashboard/screen/prompt-rows.ts';
import { ChooserMenu } from './ChooserMenu.tsx';
import { DerivedRows } from './DerivedRows.tsx';
import { FramedPanel } from './FramedPanel.tsx';
import { Overview } from './Overview.tsx';

export function Screen(): ReactElement {
  useKeys();
  useTerminalLoan();
  const { columns, rows } = useDashboardState((state) => state.size);
  const tooSmall = useDashboardState(isTooSmall);
  return (
    <Box flexDirection="column" width={columns} height={rows} overflowY="hidden">
      {tooSmall ? <TooSmall /> : <Sections />}
    </Box>
  );
}

function Sections(): ReactElement {
  const page = useDerived(pageFrame);
  return (
    <>
      <DerivedRows from={(state) => [headerRow(state)]} />
      <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
        {page ? <FramedPanel frame={page} /> : <Overview />}
      </Box>
      <Box paddingLeft={1} flexShrink={0}>
        <DerivedRows from={promptRows} />
      </Box>
      <ChooserMenu />
      <DerivedRows from={(state) => [footerRow(state)]} />
    </>
  );
}

function TooSmall(): ReactElement {
  return <Text>{useDashboardState(countWaiting)} waiting. Enlarge this pane.</Text>;
}
