import { Box, Text } from 'ink';
import type { ReactElement } from 'react';
import { useDashboardState } from '../hooks/use-dashboard.ts';
import { useDerived } from '../hooks/use-derived.ts';
import { feedRows, noteRows } from '../src/dashboard/screen/lists.ts';
import { planScreen } from '../src/dashboard/screen/plan.ts';
import { sessionRows } from '../src/dashboard/screen/session-rows.ts';
import { CardPanel } from './CardPanel.tsx';
import { DerivedRows } from './DerivedRows.tsx';

/** The sessions, the card and the feed: stacked in a side pane, side by side in a wide one. */
export function Overview(): ReactElement {
  const { sideBySide, listColumns } = useDerived((state) => {
    const plan = planScreen(state);
    return { sideBySide: plan.sideBySide, listColumns: plan.listColumns };
  });
  const isCalm = useDashboardState(({ cards, sessions }) => cards.length === 0 && sessions.length > 0);
  return (
    <Box columnGap={1} alignItems="flex-start">
      <Box flexDirection="column" width={listColumns} flexShrink={0}>
        <DerivedRows from={sessionRows} />
        {!sideBySide && <CardPanel />}
        <DerivedRows from={noteRows} />
        <DerivedRows from={feedRows} />
      </Box>
      {sideBySide && (isCalm ? <Text dimColor> Nothing waits for you.</Text> : <CardPanel />)}
    </Box>
  );
}
