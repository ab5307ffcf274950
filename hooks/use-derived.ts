import { isDeepStrictEqual } from 'node:util';
import { useRef } from 'react';
import type { DashboardState } from '../src/dashboard/store.ts';
import { useDashboardState } from './use-dashboard.ts';

/** For a value built afresh from the state, such as rows of text: draws again only when its content differs. */
export function useDerived<Value>(derive: (state: DashboardState) => Value): Value {
  const previous = useRef<{ value: Value }>(undefined);
  return useDashboardState((state) => {
    const value = derive(state);
    if (!previous.current || !isDeepStrictEqual(previous.current.value, value)) previous.current = { value };
    return previous.current.value;
  });
}
