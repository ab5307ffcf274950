import { useEffect, type ReactElement } from 'react';
import { useDashboard, useDashboardState } from '../hooks/use-dashboard.ts';
import { useDerived } from '../hooks/use-derived.ts';
import { currentCard } from '../src/dashboard/focus.ts';
import { markEndSeen } from '../src/dashboard/queue.ts';
import { cardFrame } from '../src/dashboard/screen/frames.ts';
import { FramedPanel } from './FramedPanel.tsx';

export function CardPanel(): ReactElement | undefined {
  const { store } = useDashboard();
  const card = useDashboardState(currentCard);
  const endSeen = useDashboardState((state) => state.cardView?.endSeen);
  const frame = useDerived(cardFrame);
  useEffect(() => {
    if (card && frame?.showsEnd && !endSeen) markEndSeen(store, card);
  }, [store, card, frame, endSeen]);
  return frame && <FramedPanel frame={frame} />;
}
