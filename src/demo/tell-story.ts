import type { Dashboard } from '../dashboard/dashboard.ts';
import { putCard } from '../dashboard/queue.ts';
import { showToast } from '../dashboard/toast.ts';
import { errorMessage } from '../text/format.ts';
import { BLANK_LINE, line, span, textLines, type Line } from '../text/line.ts';
import type { Turn } from './script.ts';
import type { RunningAgent } from './start-agent.ts';
import { STORY } from './story.ts';

/** Plays every scene, then raises a card that says how each turn ended. */
export async function tellStory({ store }: Dashboard, agents: ReadonlyMap<string, RunningAgent>): Promise<void> {
  const narrate = (text: string): void => showToast(store, text, 'accent');
  const recap: Line[] = [];

  async function play(turn: Turn): Promise<void> {
    const agent = agents.get(turn.project);
    if (!agent) throw new Error(`The demo has no project "${turn.project}".`);
    const { kind, text } = await agent.play(turn, narrate);
    const mark = kind === 'finished' ? span('✓ ', 'good') : span('✗ ', 'bad');
    recap.push({ gutter: [mark], spans: [span(`${turn.project}  `, 'strong'), span(text)] });
  }

  try {
    for (const { caption, turns } of STORY) {
      narrate(caption);
      await Promise.all(turns.map(play));
    }
  } catch (error) {
    recap.unshift(...textLines(`It could not go on: ${errorMessage(error)}`, 'bad'));
  }
  const lines = [
    line(span('The demo is over.', 'strong'), ' Press ', span('q', 'accent'), ' to leave.'),
    line('For your own agents: ', span('paqad install', 'code')),
    BLANK_LINE,
    ...recap,
  ];
  putCard(store, { id: 'demo', title: 'Demo', since: Date.now(), urgency: 'open', lines, actions: {} });
}
