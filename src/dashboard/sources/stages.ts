import { join } from 'node:path';
import { LEDGER_FOLDER } from '../../ledger/ledger.ts';
import { openProject } from '../../project/project.ts';
import type { Session } from '../../sessions/fold.ts';
import { isAtRest, readSessionState } from '../../sessions/state.ts';
import type { Change } from '../../stages/change.ts';
import type { StageSettings } from '../../stages/missing-stages.ts';
import { readLatestChange } from '../../stages/open-change.ts';
import { listTimeline } from '../../stages/timeline.ts';
import { statIfExists } from '../../state/files.ts';
import { line, span, type Span } from '../../text/line.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { listStageItems } from '../pages/stages.ts';
import { setSessionNote, type SessionNote } from '../session-notes.ts';
import { attempt } from '../toast.ts';
import { watchFolder } from './watch-folder.ts';

/** How long after a session's last event its first change may still appear, in a folder that nothing watches yet. */
const SETTLING_MS = 5000;
const NOTE_MARGIN = 2;

type Progress = { readonly change: Change; readonly settings: StageSettings };

/** Keeps each session's timeline up to date, and adds its stages to its page. */
export function followStages({ store, tickListeners, sessionSections }: Dashboard): StopSource {
  const known = new Map<string, Progress | undefined>();
  const watchers = new Map<string, StopSource>();
  const draw = (session: Session): void => {
    const progress = known.get(session.ref.key);
    setSessionNote(
      store,
      session.ref.key,
      'stages',
      progress && describeProgress(progress, readClock(session), store.getState().size.columns),
    );
  };
  const refresh = (session: Session): void => {
    const { root, key } = session.ref;
    const progress = readProgress(session);
    known.set(key, progress);
    draw(session);
    // A hook writes its journal row before its stages, and a command writes none.
    const folder = join(root, LEDGER_FOLDER, 'changes');
    if (watchers.has(root) || !statIfExists(folder)) return;
    const refreshRoot = (): void =>
      store
        .getState()
        .sessions.filter(({ ref }) => ref.root === root)
        .forEach(refresh);
    watchers.set(root, watchFolder(store, folder, refreshRoot));
  };
  const refreshSoon = (sessions: readonly Session[]): void => {
    setImmediate(() => sessions.forEach((session) => isStopped || attempt(store, () => refresh(session))));
  };

  let isStopped = false;
  refreshSoon(store.getState().sessions);
  const unsubscribe = store.subscribe(({ sessions }, previous) => {
    if (sessions === previous.sessions) return;
    for (const key of known.keys()) if (!sessions.some(({ ref }) => ref.key === key)) known.delete(key);
    const lastSeen = new Map(previous.sessions.map(({ ref, lastAt }) => [ref.key, lastAt]));
    refreshSoon(sessions.filter(({ ref, lastAt }) => lastSeen.get(ref.key) !== lastAt));
  });
  let drawn = store.getState();
  tickListeners.add(() => {
    const state = store.getState();
    const hasChanged = state.sessions !== drawn.sessions || state.size !== drawn.size;
    drawn = state;
    for (const session of state.sessions) {
      const mayHaveBegun = !known.get(session.ref.key) && Date.now() - session.lastAt < SETTLING_MS;
      if (mayHaveBegun) refresh(session);
      else if (hasChanged || !isAtRest(session)) draw(session);
    }
  });
  sessionSections.add((session) => {
    const progress = readProgress(session);
    return progress ? listStageItems(store, progress.change, progress.settings, readClock(session)) : [];
  });
  return async () => {
    isStopped = true;
    unsubscribe();
    for (const stop of watchers.values()) await stop();
  };
}

function readProgress({ ref }: Session): Progress | undefined {
  const change = ref.enforcement === 'inbox' ? undefined : readLatestChange(ref.root, ref.key);
  return change && { change, settings: openProject(ref.root).settings };
}

/** The clock of an active stage stands still while its agent does. */
function readClock(session: Session): number {
  return isAtRest(session) ? readSessionState(session).since : Date.now();
}

function describeProgress({ change, settings }: Progress, now: number, columns: number): SessionNote {
  const steps = listTimeline(change, settings, now);
  const cells = steps.map(({ mark, shortName, duration, state }) => [
    mark,
    span(` ${[shortName, duration].filter(Boolean).join(' ')}  `, state === 'active' ? undefined : 'dim'),
  ]);
  const [first, second] = [cells.slice(0, 3).flat(), cells.slice(3).flat()];
  const measure = (spans: readonly Span[]): number => spans.reduce((sum, { text }) => sum + text.length, 0);
  // In a narrow pane the first half is padded to a whole row, so that wrapping splits no stage.
  const room = columns - NOTE_MARGIN - measure(first);
  const padding = measure(second) > room ? Math.max(0, room) : 0;
  return {
    badge: steps.flatMap(({ mark }, index) => (index === 0 ? [mark] : [span(' '), mark])),
    line: line(...first, ' '.repeat(padding), ...second),
  };
}
