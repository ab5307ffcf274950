import type { ReactElement } from 'react';
import { DashboardContext } from '../hooks/use-dashboard.ts';
import type { Dashboard } from '../src/dashboard/dashboard.ts';
import { Screen } from './Screen.tsx';

type Props = { readonly dashboard: Dashboard };

export function App({ dashboard }: Props): ReactElement {
  return (
    <DashboardContext value={dashboard}>
      <Screen />
    </DashboardContext>
  );
}
