import { Text } from 'ink';
import SelectInput, { type IndicatorProps, type ItemProps } from 'ink-select-input';
import type { ReactElement } from 'react';
import type { MenuLayout } from '../src/dashboard/screen/menu.ts';
import type { Row } from '../src/text/line.ts';
import { Rows } from './Rows.tsx';
import { lookOf } from './theme.ts';

type Props = MenuLayout & {
  /** With it the menu reads the keyboard itself. Without it the key table moves `cursor`, behind the key guard. */
  readonly onChoose?: (index: number) => void;
};

export function OptionMenu({ options, cursor, onChoose }: Props): ReactElement {
  const items = options.map((rows, index) => ({ key: String(index), label: '', value: index, rows }));
  return (
    <SelectInput
      // The menu keeps a cursor of its own, which only a fresh mount can set.
      key={`${cursor}:${options.length}`}
      items={items}
      initialIndex={cursor}
      isFocused={onChoose !== undefined}
      onSelect={({ value }) => onChoose?.(value)}
      indicatorComponent={Pointer}
      itemComponent={Option}
    />
  );
}

function Pointer({ isSelected }: IndicatorProps): ReactElement {
  return <Text {...lookOf('accent')}>{isSelected ? '› ' : '  '}</Text>;
}

function Option({ isSelected, rows = [] }: ItemProps & { readonly rows?: readonly Row[] }): ReactElement {
  const embolden = (row: Row): Row => row.map(({ text, tone }) => ({ text, tone: tone ?? 'strong' }));
  return <Rows rows={isSelected ? rows.map(embolden) : rows} />;
}
