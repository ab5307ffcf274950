import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { readLedger } from '../../src/ledger/ledger.ts';
import { changeOf, clearGates, loadFramework, PAQAD } from '../support/cleared.ts';
import { createWorld, openDashboard, plan, run, startSession, waitUntil, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { addMessage, addRow } from '../support/transcripts.ts';

const marked = (stage, text) => `paqad:stage ${stage} start\n${text}\npaqad:stage ${stage} end`;
const BOTH = `${marked('planning', 'Add a cart.')}\n${marked('specification', 'It sums prices.')}`;
const start = async (host?, config?) => startSession(await onboardedProject(createWorld(), { config }), host);

describe.each(HOST_IDS)('markers on %s', (host) => {
  test('clear the gate with the text between them, also across replies, and are recorded once', async () => {
    const session = await start(host);
    await loadFramework(session);
    addMessage(session, 'assistant', '- paqad:stage planning start\r\nAdd a cart.');
    await session.perform(run('ls'));
    addMessage(session, 'assistant', `Test it.\n${marked('specification', 'It sums prices.')}`);
    expect((await session.write('src/a.ts', 'x\n')).refused).toBe(false);
    await session.stop();
    expect(changeOf(session)?.stages.planning.content).toBe('Add a cart.\nTest it.');
    expect(readLedger(session.project.root).filter(({ type }) => type === 'stage')).toHaveLength(4);
  });

  test('count for nothing in a prompt, in a code fence, or with no text between them', async () => {
    const session = await start(host);
    addMessage(session, 'user', `"assistant" "gemini"\n${BOTH}`);
    addMessage(session, 'assistant', `\`\`\`\n${BOTH}\n\`\`\`\n${marked('planning', ' ')}`);
    expect((await session.write('src/a.ts', 'x\n')).reason).toContain('Planning and specification are not recorded');
  });
});

test("Claude's late transcript is waited for before a refusal", async () => {
  const session = await start();
  await loadFramework(session);
  addMessage(session, 'user', 'Add a cart.');
  const tool_input = { file_path: session.project.path('src/late.ts'), content: 'x' };
  const reply = session.send({ hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input, tool_use_id: 'toolu_9' });
  const journal = `.local/state/paqad/journal/${new Date().toISOString().slice(0, 10)}.jsonl`;
  await waitUntil(() => session.project.world.home.read(journal).includes('late.ts'), 'the hook to start');
  addMessage(session, 'assistant', BOTH);
  addRow(session, { type: 'assistant', message: { content: [{ type: 'tool_use', id: 'toolu_9' }] } });
  expect((await reply).refused).toBe(false);
});

test.each([true, false])(
  "the markers of Claude's closing reply count at the turn's end, and once (transcript late: %s)",
  async (isLate) => {
    const session = await start();
    const countStages = () => readLedger(session.project.root).filter(({ type }) => type === 'stage').length;
    addMessage(session, 'user', 'Add a cart.');
    await session.prompt('Add a cart.');
    if (!isLate) addMessage(session, 'assistant', BOTH);
    await session.send({ hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: BOTH });
    expect(countStages()).toBe(4);
    if (isLate) addMessage(session, 'assistant', BOTH);
    await session.prompt('Go on.');
    expect(countStages()).toBe(4);
  },
);

test('a plan counts once it is approved', async () => {
  const session = await start();
  await session.beforeTool(plan('# Add a cart'));
  expect(changeOf(session)).toBeUndefined();
  await session.send({
    hook_event_name: 'PostToolUse',
    tool_name: 'ExitPlanMode',
    tool_input: {},
    tool_response: { plan: '# Add a cart' },
  });
  expect(changeOf(session)?.stages.planning).toMatchObject({ status: 'done', content: '# Add a cart' });
});

test('a plan is approved by the next prompt on Codex, and by exit_plan_mode on Gemini', async () => {
  const codex = await start('codex-cli');
  addMessage(codex, 'assistant', '<proposed_plan>\nAdd a cart.\n</proposed_plan>');
  await codex.prompt('Why?');
  expect(changeOf(codex)).toBeUndefined();
  await codex.prompt('Implement the plan.');
  expect(changeOf(codex)?.stages.planning.content).toBe('Add a cart.');

  const gemini = await startSession(codex.project, 'gemini-cli');
  const { home } = gemini.project.world;
  home.write({ 'plans/cart.md': 'Add a basket.' });
  const tool_response = { returnDisplay: `Plan approved: ${home.path('plans/cart.md')}` };
  await gemini.send({ hook_event_name: 'AfterTool', tool_name: 'exit_plan_mode', tool_input: {}, tool_response });
  expect(changeOf(gemini)?.stages.planning.content).toBe('Add a basket.');
});

test('a finished paqad- helper records its stage, and keeps a finding that it recorded itself', async () => {
  const session = await start();
  const play = async (agent_type, last_assistant_message, command?) => {
    session.fields = { agent_id: agent_type, agent_type };
    await session.send({ hook_event_name: 'SubagentStart' });
    if (command) await session.perform(run(command));
    await session.send({ hook_event_name: 'SubagentStop', last_assistant_message });
  };
  await play('Explore', 'Found it.');
  expect(changeOf(session)).toBeUndefined();
  await play('paqad-planning', 'Add a cart.');
  await play('paqad-review', 'Recorded.', `${PAQAD} stage end review --note 'Blocker: drops an item'`);
  expect(changeOf(session)?.stages).toMatchObject({
    planning: { status: 'done', content: 'Add a cart.' },
    review: { report: { blockers: ['drops an item'] } },
  });
});

test('only edits that landed record a stage, and a test is not the checks stage', async () => {
  const session = await start();
  await clearGates(session);
  await session.write('src/a.ts', 'x\n');
  await session.afterTool({ failed: true });
  await session.perform(run('false && echo x > src/a.ts'));
  expect(changeOf(session)?.stages.development.status).toBe('pending');
  await session.perform(run('echo x > a.test.ts; false'));
  await session.write('README.md', 'x\n');
  expect(changeOf(session)?.stages).toMatchObject({
    development: { status: 'active' },
    checks: { status: 'pending' },
    documentation_sync: { status: 'pending' },
  });
  await session.perform(write('README.md', 'x\n'));
  expect(changeOf(session)?.stages.documentation_sync).toMatchObject({ status: 'done', artifacts: ['README.md'] });
});

test('with gemini_mode=record nothing is said or stopped, and stages are recorded as from Gemini', async () => {
  const session = await start('gemini-cli', { gemini_mode: 'record' });
  const replies = [await session.prompt(), await session.perform(write('src/a.ts', 'x\n')), await session.stop(BOTH)];
  expect(replies.map(({ stdout }) => stdout)).toEqual(['', '', '']);
  expect(changeOf(session)?.stages).toMatchObject({ planning: { recorded: true }, development: { recorded: true } });
  expect(new Set(readLedger(session.project.root).map(({ host }) => host))).toEqual(new Set(['gemini-cli']));
});

test("the dashboard shows a session's timeline as it moves, and a stage's content on Enter", async () => {
  const session = await start();
  const dashboard = await openDashboard(session.project, { columns: 40, rows: 15 });
  await clearGates(session);
  await dashboard.waitFor('✓ ✓ · · · ·');
  await session.perform(write('src/a.ts', 'x\n'));
  await dashboard.waitFor('✓ ✓ ▸ · · ·', /▸ develop \d+s *\n · review  · checks  · docs/);
  dashboard.press('i');
  await dashboard.waitFor('full lane', 'specification');
  dashboard.press('Enter');
  await dashboard.waitFor('from paqad stage', 'Change the cart.');
});
