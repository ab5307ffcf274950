import type { ReactElement } from 'react';
import { useDerived } from '../hooks/use-derived.ts';
import type { DashboardState } from '../src/dashboard/store.ts';
import type { Row } from '../src/text/line.ts';
import { Rows } from './Rows.tsx';

type Props = {
  /** Builds one part of the screen. That part is drawn again only when its text changes. */
  readonly from: (state: DashboardState) => readonly Row[];
};

export function DerivedRows({ from }: Props): ReactElement {
  return <Rows rows={useDerived(from)} />;
}
