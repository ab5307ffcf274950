import { stripVTControlCharacters } from 'node:util';
import { render } from 'ink-testing-library';
import { expect, onTestFinished, test, vi } from 'vitest';
import { App } from '../../components/App.tsx';
import { requestCard } from '../../src/dashboard/cards/request.ts';
import { createDashboard } from '../../src/dashboard/dashboard.ts';
import { putCard } from '../../src/dashboard/queue.ts';
import type { Ask } from '../../src/socket/protocol.ts';
import { createWorld } from '../support/index.ts';

function show(ask: Ask, size = { columns: 40, rows: 15 }) {
  vi.stubEnv('HOME', createWorld().home.root);
  const dashboard = createDashboard(size);
  const base = { id: 'held:1', since: 0, urgency: 'held' } as const;
  putCard(dashboard.store, requestCard({ id: '1', ask }, { base, answer: () => {}, show: () => {} })!);
  const app = render(<App dashboard={dashboard} />);
  onTestFinished(() => app.unmount());
  return { ...app, screen: () => stripVTControlCharacters(app.lastFrame() ?? '') };
}

test('a question is drawn with its options and the keys that answer it', async () => {
  const options = [{ label: 'Postgres', description: 'A server' }, { label: 'SQLite' }];
  const { screen } = show({ kind: 'question', questions: [{ text: 'Which database?', options, multiSelect: false }] });
  await expect
    .poll(screen)
    .toBe(
      [
        ' paqad  1 waiting  0 sessions',
        '╭─ Question ───────────────────────────╮',
        '│ Which database?                      │',
        '│                                      │',
        '│ › 1 Postgres  A server               │',
        '│   2 SQLite                           │',
        '╰──────────────────────────────────────╯',
        ...Array(7).fill(''),
        ' enter choose  o own words  ? help',
      ].join('\n'),
    );
});

test('options too long for their row wrap', () => {
  const options = [{ label: 'Postgres', description: 'A separate server that has to be backed up nightly' }];
  const { screen } = show({ kind: 'question', questions: [{ text: 'Which?', options, multiSelect: false }] });
  expect(screen()).toContain('nightly');
});

test('a menu longer than the pane follows the cursor', async () => {
  const options = Array.from({ length: 20 }, (_, index) => ({ label: `choice-${index + 1}` }));
  const { screen, stdin } = show({ kind: 'question', questions: [{ text: 'Which?', options, multiSelect: false }] });
  stdin.write('\x1b[A');
  await expect.poll(screen).toContain('› 20 choice-20');
  expect(screen().split('\n')).toHaveLength(15);
});

test('help lists the keys and hides the card until it is closed', async () => {
  const { screen, stdin } = show({ kind: 'plan', text: '# Add a route' }, { columns: 80, rows: 40 });
  stdin.write('?');
  await expect.poll(screen).toContain('Refuse or send back');
  expect(screen()).not.toContain('Add a route');
  stdin.write('q');
  await expect.poll(screen).toContain('Add a route');
});
