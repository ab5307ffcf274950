import { delimiter, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import {
  findCli,
  openAgent,
  openAgentInPane,
  runAgent,
  say,
  type AgentOptions,
  type Step,
} from '../support/agents/index.ts';
import { createWorld, installHooks, openDashboard, Tmux, type Project } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';
import { talk } from '../support/messages.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { makeFile, OWN_PROMPT, setUpShop } from './shop.ts';

const TRICKY = '/quit !touch ran.txt @price.ts in cents';

async function openInPane(shop: Project, host: HostId, script: readonly Step[], options?: AgentOptions) {
  const pane = new Tmux(shop.world).openPane();
  const dashboard = await openDashboard(shop, { columns: 110 });
  const { model } = await openAgentInPane(pane, shop, host, script, options);
  return { pane, dashboard, model };
}

describe.each(HOST_IDS)('a message to %s in a pane', (host) => {
  test('waits for a draft, copy mode and a menu, outlasts the dashboard, and arrives once, as text', async () => {
    const shop = await setUpShop(host);
    const { pane, dashboard, model } = await openInPane(shop, host, [say('Ready.'), say('Noted.')]);
    await pane.waitFor('Ready.');
    await dashboard.waitFor('idle');
    pane.type('half a thought');
    pane.press('Home');
    await pane.waitFor('half a thought');
    await talk(dashboard, TRICKY);
    await dashboard.waitFor('queued: A half-typed draft is in its pane.');

    pane.tmux.run('copy-mode', '-t', pane.id);
    await dashboard.waitFor('queued: Its pane is in copy mode.');
    await dashboard.kill();
    pane.press('-X', 'cancel');
    pane.press('C-k');
    pane.type('/model');
    await pane.waitFor(/[❯›*]\s\/model/, /\/?model {2,}\w/);
    pane.press('Enter');
    await pane.waitFor(/Select model/i);
    const reopened = await openDashboard(shop, { columns: 110 });
    await reopened.waitFor('queued: Its pane shows a dialog');
    expect(pane.screen()).not.toContain('from the dashboard');

    pane.press('Escape');
    await pane.waitFor('Noted.');
    await reopened.waitFor(/delivered +message/, 'idle');
    expect(model.received.split(TRICKY)).toHaveLength(2);
    expect(model.received).not.toContain('export const price');
    expect(shop.has('ran.txt')).toBe(false);
    expect(countJournalRows(shop.world).prompt).toBe(2);
  });

  test('is not typed into a permission dialog, and goes with the next hook', async () => {
    const shop = await setUpShop(host);
    const pane = new Tmux(shop.world).openPane();
    const { model } = await openAgentInPane(pane, shop, host, [makeFile(host)], { prompts: true });
    await pane.waitFor(OWN_PROMPT[host]);
    const dashboard = await openDashboard(shop, { columns: 110 });
    await talk(dashboard, 'yes 1 in cents');
    await dashboard.waitFor('queued: The agent waits for another answer first.');
    expect(shop.has('made.txt')).toBe(false);
    await dashboard.until(() => (pane.press('Enter'), shop.has('made.txt')), 'the command to run');
    await model.waitToBeTold('yes 1 in cents');
  });

  test('is not typed into the shell once the agent has been killed', async () => {
    const shop = await setUpShop(host);
    const { pane, dashboard } = await openInPane(shop, host, [say('Ready.')]);
    await pane.waitFor('Ready.');
    await dashboard.waitFor('idle');
    const shell = pane.tmux.run('display', '-p', '-t', pane.id, '#{pane_pid}');
    const group = await shop.world.run(['ps', '-o', 'tpgid=', '-p', shell]);
    process.kill(-Number(group.stdout), 'SIGKILL');
    await talk(dashboard, 'touch ran.txt');
    await dashboard.waitFor('queued: The agent has ended.');
    expect(pane.screen()).not.toMatch(/ran\.txt|from the dashboard/);
  });
});

test.each(HOST_IDS)('a long message to a working %s continues its turn, and arrives whole', async (host) => {
  const shop = await setUpShop(host);
  const dashboard = await openDashboard(shop);
  const words = Array.from({ length: 2500 }, (_, index) => `word${index}`);
  const send: Step = () => talk(dashboard, words.join(' ')).then(() => say('Done.'));
  const { model } = await runAgent(shop, host, [send]);
  // Claude Code quotes a Stop hook's reason twice.
  expect([...new Set(model.received.match(/\bword\d+/g))].join()).toBe(words.join());
});

async function setUpWithBackgroundHook(): Promise<Project> {
  // The hook is registered only for a release that `paqad install` can ask.
  const PATH = [dirname(findCli('claude')), dirname(process.execPath), process.env.PATH].join(delimiter);
  const shop = createWorld({ env: { PATH } }).project();
  await installHooks(shop.world, 'claude-code');
  return shop;
}

test("in a pane, Claude Code gets the answer to its question as the user's prompt, and other messages by its hook", async () => {
  const script = [say('Shall I push it?'), say('Pushed.'), say('Noted.')];
  const { pane, dashboard, model } = await openInPane(await setUpWithBackgroundHook(), 'claude-code', script);
  await dashboard.waitForCard('Asks');
  await dashboard.answerInWords('o', 'Yes, push');
  await pane.waitFor('Pushed.');
  expect(model.steps[0]?.told).toContain('Yes, push');
  expect(model.steps[0]?.told).not.toContain('<task-notification>');
  await dashboard.waitFor('idle');
  await talk(dashboard, 'Use cents');
  await pane.waitFor('Noted.');
  expect(model.steps[1]?.told).toMatch(/<task-notification>[^]*Use cents/);
});

test('an idle Claude Code outside tmux is woken through its hook, turn after turn, and keeps its draft', async () => {
  const shop = await setUpWithBackgroundHook();
  const dashboard = await openDashboard(shop);
  const { model, window } = await openAgent(shop, 'claude-code', [say('Which unit?'), say('Noted.'), say('Again.')]);
  await dashboard.waitForCard('Asks', 'Which unit?');
  window.type('half a thought');
  await dashboard.answerInWords('o', 'Use cents');
  await window.waitFor('Noted.');
  expect(model.steps[0]?.told).toContain('Use cents');
  await dashboard.waitFor('idle');
  await talk(dashboard, 'And round');
  await window.waitFor('Again.', 'half a thought');
  expect(model.received.match(/Use cents|And round/g)).toEqual(['Use cents', 'And round']);
});

test('with gemini_mode=record the text itself is pasted, and names no file', async () => {
  const files = { 'price.ts': 'export const price = 1;\n' };
  const shop = await onboardedProject(createWorld(), { files, config: { gemini_mode: 'record' } });
  await installHooks(shop.world, 'gemini-cli');
  const { pane, dashboard, model } = await openInPane(shop, 'gemini-cli', [say('Ready.'), say('Noted.')]);
  await pane.waitFor('Ready.');
  await talk(dashboard, `${TRICKY}\n${'and more '.repeat(100)}end`);
  await pane.waitFor('Noted.');
  await dashboard.waitFor(/delivered +message/);
  expect(model.received).toMatch(/\/quit !touch ran.txt \\?@price.ts in cents (and more ){100}end/);
  expect(model.received).not.toContain('export const price');
});

test.each(HOST_IDS)('a question at the end of a print-mode run of %s is not noted', async (host) => {
  const shop = await setUpShop(host);
  await runAgent(shop, host, [say('Shall I go on?')]);
  expect(countJournalRows(shop.world)).toMatchObject({ 'turn-end': 1 });
  expect(countJournalRows(shop.world).note).toBeUndefined();
});
