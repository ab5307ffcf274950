import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import type { Dashboard } from '../src/dashboard/dashboard.ts';
import type { DashboardState } from '../src/dashboard/store.ts';

export const DashboardContext = createContext<Dashboard | undefined>(undefined);

export function useDashboard(): Dashboard {
  const dashboard = useContext(DashboardContext);
  if (!dashboard) throw new Error('useDashboard needs a DashboardContext above it');
  return dashboard;
}

/** Draws the component again only when the selected value changes. */
export function useDashboardState<Value>(select: (state: DashboardState) => Value): Value {
  return useStore(useDashboard().store, select);
}
