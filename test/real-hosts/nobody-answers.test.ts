import { describe, expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import type { Mode } from '../../src/project/mode.ts';
import { openAgent, runAgent, type AgentOptions, type Step } from '../support/agents/index.ts';
import { openDashboard, plan } from '../support/index.ts';
import { ASK_DATABASE, makeFile, NEW_PRICE, OLD_PRICE, OWN_PROMPT, RAISE_PRICE, setUpShop } from './shop.ts';

const ABSENCES = ['is closed', 'is killed mid-hold', 'lets the deadline pass'] as const;
type Absence = (typeof ABSENCES)[number];

/** Has a real agent raise `card`, and returns once no dashboard can answer it any more. */
async function leaveUnanswered(
  absence: Absence,
  { host, card, step, mode, args }: { host: HostId; card: string; step: Step; mode?: Mode } & AgentOptions,
) {
  const shop = await setUpShop(host, { mode, deadlineSecs: absence === 'lets the deadline pass' ? 3 : undefined });
  const dashboard = absence === 'is closed' ? undefined : await openDashboard(shop);
  const agent = await openAgent(shop, host, [step], { prompts: card !== 'Step', args });
  await dashboard?.waitForCard(card);
  await (absence === 'is killed mid-hold' ? dashboard?.kill() : dashboard?.waitForGone(`${card} · shop`));
  return { shop, ...agent };
}

describe.each(ABSENCES)('when the dashboard %s', (absence) => {
  test.each(['claude-code', 'codex-cli'] as const)('%s asks for permission in its own window', async (host) => {
    const { shop, model, window } = await leaveUnanswered(absence, { host, card: 'Permission', step: makeFile(host) });
    await window.waitFor(OWN_PROMPT[host]);
    expect(shop.has('made.txt')).toBe(false);
    await window.pressUntil('Enter', () => model.steps[0]?.result !== undefined);
    await model.waitToFinish();
    expect(shop.has('made.txt')).toBe(true);
  });

  test.each(['claude-code', 'gemini-cli'] as const)('%s asks its question in its own window', async (host) => {
    const { model, window } = await leaveUnanswered(absence, { host, card: 'Question', step: ASK_DATABASE });
    await window.waitFor('Which database?', /1\.\s+Postgres/, /2\.\s+SQLite/);
    expect(model.steps[0]?.result).toBeUndefined();
    await window.pressUntil('Enter', () => model.steps[0]?.result !== undefined);
    await model.waitToFinish();
    expect(model.steps[0]?.result).toContain('Postgres');
  });

  test('codex-cli asks its question in its own window, and works on meanwhile', async () => {
    const { model, window } = await leaveUnanswered(absence, {
      host: 'codex-cli',
      card: 'Question',
      step: ASK_DATABASE,
    });
    await model.waitToFinish();
    await window.waitFor('Which database?');
    expect(model.steps[0]?.told).not.toMatch(/blocked|refused|Postgres|SQLite/);
  });

  test('claude-code presents its plan in its own window', async () => {
    const { model, window } = await leaveUnanswered(absence, {
      host: 'claude-code',
      card: 'Plan',
      step: plan('# Raise prices\n'),
      args: ['--permission-mode=plan'],
    });
    await window.waitFor('Raise prices', /Would you like to proceed/);
    expect(model.steps[0]?.result).toBeUndefined();
    await window.pressUntil('Enter', () => model.steps[0]?.result !== undefined);
    expect(model.steps[0]?.result).toMatch(/approved your plan/i);
  });
});

describe.each(HOST_IDS)('an edit by %s in step mode', (host) => {
  test("follows the host's usual flow when the dashboard is closed", async () => {
    const shop = await setUpShop(host, { mode: 'step' });
    await runAgent(shop, host, [RAISE_PRICE]);
    expect(shop.read('price.ts')).toBe(NEW_PRICE);
  });

  test.each(ABSENCES.slice(1))("is refused, in nobody's name, when the dashboard %s", async (absence) => {
    const { shop, model } = await leaveUnanswered(absence, { host, card: 'Step', step: RAISE_PRICE, mode: 'step' });
    await model.waitToFinish();
    expect(model.steps[0]?.told).toContain('try again shortly');
    expect(model.steps[0]?.told).not.toContain('The user refused');
    expect(shop.read('price.ts')).toBe(OLD_PRICE);
  });
});
