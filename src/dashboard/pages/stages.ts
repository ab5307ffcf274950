import { nameChange, type Change } from '../../stages/change.ts';
import { chooseLane, type StageSettings } from '../../stages/missing-stages.ts';
import type { StageSource } from '../../stages/rows.ts';
import { SUGGESTED_NOTE } from '../../stages/suggested-note.ts';
import { listTimeline, type TimelineStep } from '../../stages/timeline.ts';
import { formatClock } from '../../text/format.ts';
import { BLANK_LINE, line, span, type Line } from '../../text/line.ts';
import type { DashboardStore } from '../store.ts';
import type { ListItem } from './list.ts';
import { openPage } from './stack.ts';

const SOURCES: Readonly<Record<StageSource, string>> = {
  command: 'paqad stage',
  marker: "markers in the agent's reply",
  plan: 'an approved plan',
  helper: 'a stage helper',
  edit: 'edits that landed',
  verdict: 'the checks',
};

/** A session page's lines on its change. Enter on a stage opens what was recorded for it. */
export function listStageItems(
  store: DashboardStore,
  change: Change,
  settings: StageSettings,
  now: number,
): ListItem[] {
  const state = `${chooseLane(change, settings)} lane${change.closedAt === undefined ? '' : ', closed'}`;
  const stages = listTimeline(change, settings, now).map((step): ListItem => {
    const { content = '', status, endedAt } = change.stages[step.stage];
    const gist = content.split('\n').find((text) => text.trim()) ?? '';
    const words = [step.duration, status === 'pending' && endedAt !== undefined ? 'ended without content' : gist];
    return {
      line: { ...line(step.mark, ` ${step.stage}  `, span(words.filter(Boolean).join('  '), 'dim')), clip: true },
      actions: status === 'pending' ? undefined : { open: { run: () => openStage(store, change, step) } },
    };
  });
  return [
    { line: BLANK_LINE },
    { line: line(span(nameChange(change), 'strong'), span(`  ${state}`, 'dim')) },
    ...stages,
  ];
}

async function openStage(store: DashboardStore, change: Change, { stage, duration }: TimelineStep): Promise<void> {
  const { markdownLines } = await import('../../text/markdown-lines.ts');
  const { content, source, artifacts = [], report, startedAt = 0, endedAt } = change.stages[stage];
  const when = endedAt === undefined ? `Started ${formatClock(startedAt)}` : `Ended ${formatClock(endedAt)}`;
  const facts = [when, duration && `${duration} spent`, source && `from ${SOURCES[source]}`, ...artifacts];
  const label = (word: string, texts: readonly string[] = []): Line[] =>
    texts.map((text) => line(span(word, 'bad'), text));
  const isSuggested = content?.startsWith(SUGGESTED_NOTE);
  const lines = [
    line(span(facts.filter(Boolean).join(' · '), 'dim')),
    ...(isSuggested ? [line(span('The agent kept the words that the refusal offered.', 'attention'))] : []),
    ...label('Blocker: ', report?.blockers),
    ...label('Security: ', report?.security),
    BLANK_LINE,
    ...markdownLines(
      content ?? (change.size.files.join(', ') || 'No text was recorded.'),
      store.getState().size.columns - 4,
    ),
  ];
  openPage(store, { id: `stage:${change.id}:${stage}`, title: `${stage} · ${nameChange(change)}`, lines });
}
