import { expect, test } from 'vitest';
import { dropPacket, listPending, PENDING, RESOLVED, smallPacket } from '../support/decisions.ts';
import { createWorld, openDashboard } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

async function setUp() {
  const project = await onboardedProject(createWorld());
  return { project, dashboard: await openDashboard(project) };
}

test('a card retires when it is answered elsewhere, and the next such question shows that answer', async () => {
  const { project, dashboard } = await setUp();
  dropPacket(project, 'D-1');
  await dashboard.waitForCard('Decision · shop', 'Jobs get lost.', 'Use a table (recommended)');
  await project.paqad(['decision', 'resolve', 'D-1', 'redis', 'We run it already']);
  await dashboard.waitFor('answered elsewhere');

  project.remove(PENDING);
  dropPacket(project, 'D-2', smallPacket('D-2', { title: 'which  queue' }));
  await dashboard.waitFor(/You answered this earlier.*Use Redis\. We run it already/);
});

test("among 1,000 resolved files, an earlier answer that paqad did not take is not called a person's", async () => {
  const project = await onboardedProject(createWorld());
  for (let n = 0; n < 1000; n++) {
    project.write({ [`${RESOLVED}/D-${n}.json`]: smallPacket(`D-${n}`, { title: `Question ${n}?`, chosen: 'redis' }) });
  }
  dropPacket(project, 'D-new', smallPacket('D-new', { title: 'Question 617?' }));
  await (await openDashboard(project)).waitForCard('Decision', 'author unconfirmed: Use Redis');
});

test('a packet that was half written, or is changed on screen, is answered as it last read', async () => {
  const { project, dashboard } = await setUp();
  dropPacket(project, 'D-1', smallPacket('D-1').slice(0, 50));
  await dashboard.waitForCard('Decision', 'not valid JSON');
  dropPacket(project, 'D-1');
  await dashboard.waitFor('Use Redis');
  const options = ['kafka', 'none'].map((key) => ({ option_key: key, label: `Pick ${key}` }));
  dropPacket(project, 'D-1', smallPacket('D-1', { options }));
  await dashboard.waitFor('Pick kafka');
  await dashboard.answer('1');
  await dashboard.waitForNoCard();
  expect(JSON.parse(project.read(`${RESOLVED}/D-1.json`))).toMatchObject({
    chosen: 'kafka',
    resolved_via: 'dashboard',
  });
});

test('a corrupt packet is discarded with a key', async () => {
  const { project, dashboard } = await setUp();
  dropPacket(project, 'D-1', '[]');
  await dashboard.waitForCard('Decision', 'not a JSON object');
  await dashboard.answer('D');
  await dashboard.waitForNoCard();
  expect(listPending(project)).toEqual([]);
});
