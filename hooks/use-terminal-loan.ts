import { useApp } from 'ink';
import { useEffect } from 'react';
import { offerTerminal } from '../src/dashboard/terminal-loan.ts';
import { useDashboard } from './use-dashboard.ts';

/** Lets code outside React hand the terminal to an editor. */
export function useTerminalLoan(): void {
  const dashboard = useDashboard();
  const { suspendTerminal } = useApp();
  useEffect(() => offerTerminal(dashboard, suspendTerminal), [dashboard, suspendTerminal]);
}
