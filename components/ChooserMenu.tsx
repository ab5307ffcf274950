import { Box } from 'ink';
import type { ReactElement } from 'react';
import { useDashboard, useDashboardState } from '../hooks/use-dashboard.ts';
import { optionSpans } from '../src/dashboard/screen/menu.ts';
import { attempt } from '../src/dashboard/toast.ts';
import { span } from '../src/text/line.ts';
import { fitRow } from '../src/text/wrap.ts';
import { OptionMenu } from './OptionMenu.tsx';
import { Rows } from './Rows.tsx';

export function ChooserMenu(): ReactElement | undefined {
  const { store, guard } = useDashboard();
  const chooser = useDashboardState((state) => state.chooser);
  const width = useDashboardState((state) => state.size.columns - 3);
  if (!chooser) return undefined;
  const choose = (index: number): void => {
    store.setState({ chooser: undefined });
    // The key that chose here must not also answer the card behind.
    guard.restart();
    attempt(store, () => chooser.choose(index));
  };
  const options = chooser.options.map((option, index) => [
    fitRow([span(`${index + 1} `, 'dim'), ...optionSpans(option)], width),
  ]);
  return (
    <Box flexDirection="column" paddingLeft={1} flexShrink={0}>
      <Rows rows={[fitRow([span(chooser.title, 'accent')], width)]} />
      <OptionMenu options={options} cursor={chooser.initial ?? 0} onChoose={choose} />
    </Box>
  );
}
