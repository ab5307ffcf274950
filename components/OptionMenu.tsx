import { Text } from 'ink';
import SelectInput, { type IndicatorProps, type ItemProps } from 'ink-select-input';
import type { ReactElement } from 'react';
import type { Row } from '../src/text/line.ts';
import { Rows } from './Rows.tsx';
import { lookOf } from './theme.ts';

type Props = {
  readonly options: readonly Row[];
  readonly cursor: number;
  /** The most options to show at once. */
  readonly limit?: number;
  /** With it the menu reads the keyboard itself. Without it the key table moves `cursor`, behind the key guard. */
  readonly onChoose?: (index: number) => void;
};

export function OptionMenu({ options, cursor, limit, onChoose }: Props): ReactElement {
  const items = options.map((row, index) => ({ key: String(index), label: '', value: index, row }));
  return (
    <SelectInput
      // The menu keeps a cursor of its own, which only a fresh mount can set.
      key={`${cursor}:${limit}`}
      items={items}
      initialIndex={cursor}
      limit={limit}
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

function Option({ isSelected, row = [] }: ItemProps & { readonly row?: Row }): ReactElement {
  return <Rows rows={[isSelected ? row.map(({ text, tone }) => ({ text, tone: tone ?? 'strong' })) : row]} />;
}
