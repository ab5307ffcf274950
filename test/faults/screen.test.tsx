import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { render } from 'ink-testing-library';
import stringWidth from 'string-width';
import { expect, test, vi } from 'vitest';
import { App } from '../../components/App.tsx';
import { requestCard } from '../../src/dashboard/cards/request.ts';
import { createDashboard } from '../../src/dashboard/dashboard.ts';
import { putCard } from '../../src/dashboard/queue.ts';
import type { JournalRow } from '../../src/journal/row.ts';
import { applyRow } from '../../src/sessions/fold.ts';
import { dropPacket, smallPacket } from '../support/decisions.ts';
import { createWorld, openDashboard, startSession, type Dashboard } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { FAILED, storeVerdict } from '../support/stored-verdicts.ts';
import { anyText, SEEDED } from '../text/drawing.ts';
import { anyRequest } from './requests.ts';

test(
  'whatever text a request and the journal hold, the frame fits, keeps its border and has no control character',
  { timeout: 240_000 },
  () => {
    vi.stubEnv('HOME', createWorld().home.root);
    const sizes = fc.record({ columns: fc.integer({ min: 24, max: 100 }), rows: fc.integer({ min: 9, max: 30 }) });
    fc.assert(
      fc.property(anyRequest, anyText, sizes, (request, text, size) => {
        const dashboard = createDashboard(size);
        const origin = { at: Date.now(), session: request.session! };
        const feed: JournalRow[] = [
          { ...origin, type: 'tool-start', call: '1', summary: text },
          { ...origin, type: 'outcome', outcome: 'refuse', gate: text, summary: text, reason: text },
        ];
        const sessions = new Map();
        for (const row of feed) applyRow(sessions, row);
        dashboard.store.setState({ feed, sessions: [...sessions.values()], toast: { text, tone: 'bad' } });
        const base = { id: '1', since: 0, urgency: 'held', session: request.session } as const;
        putCard(dashboard.store, requestCard(request, { base, answer: () => {}, show: () => {} })!);
        const app = render(<App dashboard={dashboard} />);
        const frame = app.lastFrame() ?? '';
        app.unmount();

        // Colours and weights are paqad's own. Code 8, which hides text, is not among them.
        expect(frame.replace(/\p{Cc}\[(?!8m)[\d;]+m|\n/gu, '')).not.toMatch(/[\p{Cc}\u202E]/u);
        const rows = stripVTControlCharacters(frame).split('\n');
        expect(rows).toHaveLength(size.rows);
        expect(rows.filter((row) => stringWidth(row) > size.columns)).toEqual([]);
        const framed = rows.filter((row) => /^[╭│╰]/.test(row));
        expect(framed.length).toBeGreaterThanOrEqual(2);
        expect(framed.filter((row) => !/[╮│╯]$/.test(row) || stringWidth(row) !== size.columns)).toEqual([]);
      }),
      { ...SEEDED, numRuns: 100 },
    );
  },
);

const SEQUENCES = [
  '\x1b]52;c;b3duZWQ=\x07',
  '\x1b]0;owned\x07',
  '\x1b[8m',
  '\x1b[9;9H\x1b[9J',
  '\u009B9A',
  '\u202E',
  '\b',
];
const hostile = (word: string) => `${word}${SEQUENCES.join('')}\rz`;

function expectIntact(dashboard: Dashboard) {
  for (const sequence of SEQUENCES) expect(dashboard.raw).not.toContain(sequence);
  expect(dashboard.header()).toMatch(/^ paqad /);
  const rows = dashboard.card().split('\n');
  expect(rows.filter((row) => !/^[╭│╰].*[╮│╯]$/.test(row))).toEqual([]);
}

test('control sequences in a project, branch, command, question, option, packet or check never reach the terminal', async () => {
  const world = createWorld();
  const shop = await onboardedProject(world, { name: hostile('shop') });
  shop.git('switch', '--create', 'fix\u202E\u009B9A');
  const agent = await startSession(shop);
  await agent.prompt(hostile('Prompt'));
  const dashboard = await openDashboard(world);
  const holds = {
    Command: () => agent.permission(`echo '${hostile('Command')}'`),
    Option: () => agent.question({ text: hostile('Which'), header: hostile('H'), options: [hostile('Option'), 'b'] }),
    Heading: () => agent.plan(`# ${hostile('Heading')}\n[a](${hostile('link')})`),
  };
  for (const [word, hold] of Object.entries(holds)) {
    const held = hold();
    await dashboard.until(() => dashboard.card().includes(word), word);
    expectIntact(dashboard);
    await dashboard.answer('x');
    await held;
    await agent.afterTool();
    await dashboard.waitForNoCard();
  }

  const options = ['a', 'b'].map((key) => ({ option_key: key, label: hostile('Label') }));
  dropPacket(
    shop,
    'D-1',
    smallPacket('D-1', { title: hostile('T'), context: hostile('C'), options, recommendation: 'a' }),
  );
  await dashboard.waitForCard('Decision', 'Label');
  expectIntact(dashboard);
  shop.remove('.paqad/decisions/pending');

  const check = { ...FAILED, name: hostile('test'), command: hostile('npm'), output: hostile('Output') };
  await storeVerdict(agent, { [hostile('file')]: hostile('Content') }, { items: [check], message: hostile('Done') });
  await dashboard.waitFor('Needs your attention', 'Output');
  expectIntact(dashboard);
  await dashboard.answer('v');
  await dashboard.waitFor('Content');
  expectIntact(dashboard);
});
