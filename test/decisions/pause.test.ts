import { describe, expect, test } from 'vitest';
import { quoteWord } from '../../src/entry/paqad-command.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { findRemedy, PAQAD } from '../support/cleared.ts';
import {
  CREATE_ARGS,
  dropPacket,
  listPending,
  PENDING,
  RESOLVED,
  richPacket,
  smallPacket,
  startCleared,
} from '../support/decisions.ts';
import { createWorld, openDashboard, run, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const newProject = () => onboardedProject(createWorld(), { files: { 'src/a.js': 'a\n' } });

describe.each(HOST_IDS)('the decision pause on %s', (host) => {
  test('refuses edits while the dashboard is closed, and tells the paused session the answer once', async () => {
    const project = await newProject();
    const agent = await startCleared(project, host);
    dropPacket(project, 'D-1');
    const refusal = await agent.write('src/a.js', 'b\n');
    expect(refusal.reason).toContain('D-1 "Which queue?"');
    expect(findRemedy(refusal.reason!)).toMatch(/ decision wait D-1$/);

    await project.paqad(['decision', 'resolve', 'D-1', 'redis']);
    expect((await agent.prompt()).context).toContain('Use Redis');
    expect((await agent.prompt()).context ?? '').not.toContain('Use Redis');
    expect((await agent.write('src/a.js', 'b\n')).refused).toBe(false);
  });

  test('holds an edit until every decision is answered, then refuses it with the answers', async () => {
    const project = await newProject();
    const agent = await startCleared(project, host);
    const dashboard = await openDashboard(project);
    dropPacket(project, 'D-1');
    await dashboard.waitForCard('Decision', 'Which queue?');
    dropPacket(project, 'D-2', richPacket('D-2'));
    const edit = agent.write('src/a.js', 'b\n');
    await dashboard.waitFor(/waiting \d+s/);
    await dashboard.answer('2');
    await dashboard.waitForCard(
      'Decision',
      'price parser',
      'Two parsers',
      'Couples the packages.',
      'They are identical.',
    );
    expect(edit.held).toBe(true);
    await dashboard.answerInWords('o', 'Delete both');

    expect((await edit).reason).toMatch(
      /dashboard\) with table: Use a table[^]*own words: Delete both[^]*Make it again/,
    );
    expect((await agent.prompt()).context ?? '').not.toContain('Delete both');
    expect((await agent.write('src/a.js', 'b\n')).refused).toBe(false);
  });
});

test('shell writes are paused, but not other commands, other checkouts or a new packet', async () => {
  const project = await newProject();
  const agent = await startCleared(project);
  dropPacket(project, 'D-1', 'not json');
  for (const command of ['sed -i s/a/b/ src/a.js', 'echo x | tee src/a.js', 'echo x > README.md']) {
    expect((await agent.shell(command)).reason).toContain('Corrupt packet: it is not valid JSON');
  }
  for (const action of [
    run('echo x >&2'),
    write('../notes.txt', 'x'),
    write(`${PENDING}/D-2.json`, smallPacket('D-2')),
  ]) {
    expect((await agent.beforeTool(action)).decision).toBe('none');
  }
});

test('a hold that reaches its deadline blames nobody', async () => {
  const project = await newProject();
  const agent = await startCleared(project, 'claude-code', { deadlineSecs: 1 });
  dropPacket(project, 'D-1');
  await openDashboard(project);
  expect((await agent.write('src/a.js', 'b\n')).reason).toMatch(/deadline\. Nobody has refused it[^]*Which queue/);
});

test('the session that asked is told, and a bystander is not', async () => {
  const project = await newProject();
  const [asker, bystander] = [await startCleared(project), await startCleared(project)];
  await asker.perform(run(`${PAQAD} ${CREATE_ARGS.map(quoteWord).join(' ')}`));
  await project.paqad(['decision', 'resolve', listPending(project)[0]!.replace('.json', ''), 'redis']);
  expect((await bystander.prompt()).context ?? '').not.toContain('Use Redis');
  expect((await asker.prompt()).context).toContain('Use Redis');
});

test('an answer that `decision wait` printed is not told again', async () => {
  const project = await newProject();
  const agent = await startCleared(project, 'codex-cli');
  const env = { CODEX_SESSION_ID: agent.id };
  const { id } = JSON.parse((await project.paqad(CREATE_ARGS, { env })).stdout);
  await project.paqad(['decision', 'resolve', id, 'redis']);
  expect((await project.paqad(['decision', 'wait', id], { env })).stdout).toContain('Use Redis');
  expect((await agent.prompt()).context ?? '').not.toContain('Use Redis');
});

test('a paused session learns that a packet which a script moved has no answer', async () => {
  const project = await newProject();
  const agent = await startCleared(project);
  dropPacket(project, 'D-1');
  await agent.write('src/a.js', 'b\n');
  project.remove(`${PENDING}/D-1.json`);
  project.write({ [`${RESOLVED}/D-1.json`]: smallPacket('D-1', { chosen: 'redis' }) });
  const { context } = await agent.prompt();
  expect(context).toContain('nobody answered it through paqad');
  expect(context).not.toContain('Redis');
});

test('an edit held for a checkout without a session gets its card', async () => {
  const project = await newProject();
  const other = await onboardedProject(project.world, { name: 'api' });
  const agent = await startCleared(project);
  const dashboard = await openDashboard(project);
  dropPacket(other, 'D-1');
  const edit = agent.write(other.path('README.md'), 'x\n');
  await dashboard.waitForCard('Decision · api');
  await other.paqad(['decision', 'resolve', 'D-1', 'redis']);
  expect((await edit).reason).toContain('Use Redis');
});
