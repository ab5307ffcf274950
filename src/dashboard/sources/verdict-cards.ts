import { readMode } from '../../project/mode.ts';
import { describeStanding, nameSlot, type VerdictBoard, type VerdictView } from '../../review/verdict-view.ts';
import { ATTENTION, INCONCLUSIVE, SAFE } from '../../verify/verdict.ts';
import { needsCard, verdictCard } from '../cards/verdict.ts';
import { putCard, removeCard } from '../queue.ts';
import { setSessionNote } from '../session-notes.ts';

const BEST_FIRST = [SAFE, INCONCLUSIVE, ATTENTION];

type Drawn = { readonly view: VerdictView; readonly isAgentWorking: boolean };

/** Gives the function that makes the cards and the sessions' badges match these verdicts. */
export function createVerdictDrawing(board: VerdictBoard): (views: readonly VerdictView[]) => void {
  const { store } = board.dashboard;
  const drawn = new Map<string, Drawn>();
  let badged = new Map<string, VerdictView>();

  function drawCards(views: readonly VerdictView[]): void {
    const { sessions, modes } = store.getState();
    const wanted = views.filter((view) => needsCard(view, modes[view.verdict.root] ?? readMode(view.verdict.root)));
    for (const id of drawn.keys()) {
      if (wanted.some(({ verdict }) => nameSlot(verdict) === id)) continue;
      drawn.delete(id);
      removeCard(store, id);
    }
    for (const view of wanted) {
      const id = nameSlot(view.verdict);
      const isAgentWorking = sessions.some(
        ({ ref, phase }) => ref.key === view.verdict.session.key && phase === 'working',
      );
      if (drawn.get(id)?.view === view && drawn.get(id)?.isAgentWorking === isAgentWorking) continue;
      drawn.set(id, { view, isAgentWorking });
      putCard(store, verdictCard(board, view, isAgentWorking));
    }
  }

  /** A session that worked in several checkouts wears its worst verdict. */
  function drawBadges(views: readonly VerdictView[]): void {
    const rank = ({ verdict }: VerdictView): number => BEST_FIRST.indexOf(verdict.word);
    const worst = new Map(views.toSorted((a, b) => rank(a) - rank(b)).map((view) => [view.verdict.session.key, view]));
    for (const key of new Set([...badged.keys(), ...worst.keys()])) {
      const view = worst.get(key);
      // Topics are drawn by name. This one leads, so that a narrow row does not cut it off.
      setSessionNote(store, key, 'result', view && { badge: [describeStanding(view)] });
    }
    badged = worst;
  }

  return (views) => {
    drawCards(views);
    drawBadges(views);
  };
}
