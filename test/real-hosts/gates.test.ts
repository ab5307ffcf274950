import { describe, expect, test } from 'vitest';
import { FRAMEWORK_TEXT } from '../../src/entry/framework-text.ts';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { readLedger } from '../../src/ledger/ledger.ts';
import { readChange } from '../../src/stages/change.ts';
import { delegate, openAgent, runAgent, say, startAgent, type Step } from '../support/agents/index.ts';
import { findRemedy } from '../support/cleared.ts';
import {
  createWorld,
  openDashboard,
  plan,
  read,
  replace,
  run,
  tool,
  write,
  type Project,
  type Terminal,
} from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const CART = Array.from({ length: 60 }, (_, index) => `export const price${index} = ${index};\n`).join('');
const marked = (stage, text) => `paqad:stage ${stage} start\n${text}\npaqad:stage ${stage} end`;
/** Codex puts the refused call after the reason. */
const obey: Step = (told) => run(findRemedy(told).replace(/\. Command: .*/, ''));

async function setUp(host: HostId, files?): Promise<Project> {
  const shop = await onboardedProject(createWorld(), { files });
  await shop.paqad(['install', '--providers', host]);
  return shop;
}

function listChanges({ root }: Project) {
  const opened = readLedger(root).filter(({ type }) => type === 'change-open');
  return opened.map(({ change, host, session }) => ({ ...readChange(root, change!), host, session }));
}

describe.each(HOST_IDS)('%s', (host) => {
  test('is refused for each cause, does what it is told, gets a decision from the dashboard, and lands its edit', async () => {
    const shop = await setUp(host, { 'docs/instructions/rules/money.md': '<!-- trigger: src/ -->\nCount in cents.\n' });
    const dashboard = await openDashboard(shop);
    const { model, exited } = await startAgent(
      shop,
      host,
      [
        write('src/cart.ts', CART),
        obey,
        run(
          "paqad decision create --category architecture-path --title 'Where to round?' --context 'Totals drift.' --option line='Each line' --option total='The total'",
        ),
        write('src/cart.ts', CART),
        write('src/cart.ts', CART),
        write('.paqad/.config', 'paqad_enable=false\n'),
        write('docs/cart.md', '# Cart\n'),
        run("paqad stage end review --note 'Read it. No blockers.'"),
        say('Done.'),
      ],
      { prompt: 'Add a cart for SHOP-12.' },
    );
    await expect.poll(() => model.steps.length, { timeout: 90_000 }).toBe(4);
    await dashboard.waitForCard('Decision', 'Where to round?', /edit|src\/cart.ts/i);
    expect(shop.has('src/cart.ts')).toBe(false);
    await dashboard.answer('2');
    await dashboard.waitForCard('Guard', '.paqad/.config');
    await dashboard.refuse('Leave it on.');
    await exited;

    expect(model.opening).toMatch(/Before your first edit[^]*names SHOP-12/);
    expect(model.steps[0]?.told).toMatch(/not loaded the paqad[^]*Planning and specification[^]*rules load/);
    expect(model.steps[1]?.told).toContain('Count in cents.');
    expect(model.steps[3]?.told).toContain('The total');
    expect(model.steps[5]?.told).toContain('Leave it on.');
    expect(shop.has('.paqad/.config')).toBe(false);
    expect(shop.read('src/cart.ts')).toBe(CART);
    const done = { status: 'done' };
    expect(listChanges(shop)).toMatchObject([
      {
        host,
        issue: 'SHOP-12',
        stages: { planning: done, specification: done, development: done, review: done, documentation_sync: done },
      },
    ]);
  });

  test('two sessions in one checkout neither clear nor reset each other', async () => {
    const shop = await setUp(host);
    let second;
    await runAgent(shop, host, [
      write('src/a.ts', 'a\n'),
      obey,
      async () => {
        second = await runAgent(shop, host, [write('src/b.ts', 'b\n'), obey, write('src/c.ts', 'c\n')]);
        return write('src/a.ts', 'a\n');
      },
    ]);
    expect(second.model.steps[0].told).toMatch(/not loaded the paqad[^]*Planning and specification/);
    expect(['a', 'b', 'c'].map((name) => shop.has(`src/${name}.ts`))).toEqual([true, false, true]);
    expect(listChanges(shop).map(({ size }) => size.files)).toEqual([['src/a.ts'], ['src/c.ts']]);
  });

  test('markers in the reply that makes the edit clear the stage gate', async () => {
    const shop = await setUp(host, { 'src/cart.ts': CART });
    const saying = `${marked('planning', 'Raise a price.')}\n${marked('specification', 'It is 99.')}`;
    await runAgent(shop, host, [
      run('paqad load'),
      { ...replace('src/cart.ts', 'price59 = 59', 'price59 = 99'), saying },
      say(marked('review', 'Blocker: too dear')),
    ]);
    expect(shop.read('src/cart.ts')).toContain('= 99');
    expect(listChanges(shop)[0]?.stages).toMatchObject({
      planning: { content: 'Raise a price.', source: 'marker' },
      review: { report: { blockers: ['too dear'] } },
    });
  });

  test("its own commands raise no prompt in the host's window", async () => {
    const shop = await setUp(host);
    const script = [run("paqad load && paqad stage end planning --note 'Add a cart.'"), say('Planned.')];
    const { model } = await openAgent(shop, host, script, { prompts: true });
    await model.waitToFinish();
    expect(listChanges(shop)).toMatchObject([{ host, stages: { planning: { content: 'Add a cart.' } } }]);
  });
});

test.each(['claude-code', 'codex-cli'] as const)(
  'a subagent of %s loads for itself, here by reading the file',
  async (host) => {
    const shop = await setUp(host);
    const framework = '.local/state/paqad/framework/AGENT-BOOTSTRAP.md';
    shop.world.home.write({ [framework]: FRAMEWORK_TEXT });
    const saying = `${marked('planning', 'Add b.')}\n${marked('specification', 'It exists.')}`;
    await runAgent(shop, host, [
      run('paqad load'),
      delegate('Write the files.', [
        write('a.md', 'a\n'),
        read(shop.world.home.path(framework)),
        { ...write('b.ts', 'b\n'), saying },
      ]),
      ...(host === 'codex-cli' ? [tool('wait_agent', {})] : []),
    ]);
    expect([shop.has('a.md'), shop.has('b.ts')]).toEqual([false, true]);
  },
);

test("a plan approved in Claude Code's own dialog is the planning stage", async () => {
  const shop = await setUp('claude-code');
  const { model, window } = await openAgent(shop, 'claude-code', [plan('# Add a cart\n')], {
    args: ['--permission-mode=plan'],
  });
  await window.waitFor(/1\. Yes/);
  expect(listChanges(shop)).toEqual([]);
  await pressUntil(window, 'Enter', () => model.finished);
  expect(listChanges(shop)[0]?.stages.planning).toMatchObject({ source: 'plan', content: '# Add a cart' });
});

test("a plan approved in Codex's own dialog is the planning stage", async () => {
  const shop = await setUp('codex-cli');
  const script = [say('<proposed_plan>\n# Add a cart\n</proposed_plan>'), say('Building.')];
  const { model, window } = await openAgent(shop, 'codex-cli', script, { prompt: null });
  await window.waitFor(/gpt-/i);
  window.type('/plan Add a cart.');
  await pressUntil(window, 'Enter', () => model.finished && model.script.length === 0);
  expect(listChanges(shop)[0]?.stages.planning).toMatchObject({ source: 'plan', content: '# Add a cart' });
});

test('compressing a Gemini CLI session resets its entry gate', async () => {
  const shop = await setUp('gemini-cli');
  const script = [run('paqad load'), write('a.md', 'a\n'), say('First done.'), write('b.md', 'b\n')];
  const { model, window } = await openAgent(shop, 'gemini-cli', script);
  await window.waitFor('First done.');
  window.type('/compress');
  await pressUntil(window, 'Enter', () => /history compressed/.test(window.screen()));
  window.type('Go on.');
  await pressUntil(window, 'Enter', () => model.steps.length > 3);
  await model.waitToBeTold('has not loaded the paqad framework');
  expect([shop.has('a.md'), shop.has('b.md')]).toEqual([true, false]);
});

/** A window drops a key that comes straight after typing, or as a dialog opens. */
async function pressUntil(window: Terminal, key: string, isDone: () => boolean): Promise<void> {
  const pressUnlessDone = () => isDone() || (window.press(key), window.screen());
  await expect.poll(pressUnlessDone, { interval: 500 }).toBe(true);
}
