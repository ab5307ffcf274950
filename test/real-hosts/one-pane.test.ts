import { expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { openAgentInPane, say } from '../support/agents/index.ts';
import { createWorld, installHooks, Pane, run, Terminal, Tmux } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { openDashboardInPane, waitUntilShown } from '../support/panes.ts';
import { ASK_DATABASE, OLD_PRICE, RAISE_PRICE } from './shop.ts';

const endStages = (...stages: string[]) => stages.map((stage) => `paqad stage end ${stage} --note 'The price is 2.'`);
const PREPARE = run(['paqad load', ...endStages('planning', 'specification')].join(' && '));
const WRAP_UP = run(endStages('review', 'documentation_sync').join(' && '));

test('from the dashboard alone, three agents beside it are answered, visited and sent review comments', async () => {
  const world = createWorld();
  const tmux = new Tmux(world);
  for (const host of HOST_IDS) await installHooks(world, host);
  const board = tmux.openPane({ columns: 181, rows: 90 });
  const split = (beside: Pane, ...how: string[]) =>
    new Pane(tmux, tmux.run('split-window', '-d', '-P', '-F', '#{pane_id}', '-t', beside.id, ...how, 'sh'));
  const top = split(board, '-h', '-l', '100');
  const panes = [top, split(top, '-l', '30'), split(top, '-l', '29')];
  tmux.run('set', '-g', 'status', 'off');
  // Every key goes through this terminal, which shows all four panes.
  const client = new Terminal(world, ['tmux', '-S', tmux.socket, 'attach', '-t', board.id], { columns: 181, rows: 90 });
  await openDashboardInPane(board);
  const answer = async (key: string): Promise<void> => {
    await board.waitFor(/\n [^…\n]*\? help$/);
    client.press(key);
  };
  const write = async (key: string, text: string): Promise<void> => {
    await answer(key);
    await board.waitFor(/esc cancel/);
    client.type(text);
    await board.waitFor(text);
    client.press('Enter');
  };

  for (const [index, host] of HOST_IDS.entries()) {
    const { label } = ADAPTERS[host];
    const pane = panes[index]!;
    const project = await onboardedProject(world, {
      name: `${label}-shop`,
      files: { 'price.ts': OLD_PRICE },
      checks: { test: 'true' },
    });
    const script = [
      ASK_DATABASE,
      say('Shall I raise the price?'),
      PREPARE,
      RAISE_PRICE,
      WRAP_UP,
      say('It is raised.'),
      say('I will use cents.'),
    ];
    const { model } = await openAgentInPane(pane, project, host, script);

    await board.waitFor(`Question · ${label}-shop`, 'Which database?');
    await answer('2');
    await board.waitFor(`Asks · ${label}-shop`, 'Shall I raise the price?');
    expect(model.steps[0]?.told).toContain('SQLite');

    client.press('g');
    await waitUntilShown(pane);
    tmux.run('select-pane', '-t', board.id);
    await write('o', `Yes, raise it, ${label}`);
    await pane.waitFor('It is raised.');
    expect(model.steps[1]?.told).toContain(`Yes, raise it, ${label}`);

    await board.waitFor(`Verdict · ${label}-shop`, 'y accept', /│.*Safe to merge/);
    client.press('v');
    await board.waitFor('1 file +1 −1');
    client.press(']');
    await board.waitFor(/›.*price = 1/);
    await write('c', `Keep it in cents, ${label}`);
    await board.waitFor(/you │ Keep it in cents/);
    await write('n', 'Nearly there');

    await pane.waitFor('I will use cents.');
    expect(model.steps.at(-2)?.told).toContain(`${OLD_PRICE}Keep it in cents, ${label}`);
    await board.waitFor(new RegExp(`${label}-shop +delivered +review comments`));
  }
}, 180_000);
