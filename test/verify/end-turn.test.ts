import { describe, expect, test, vi } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { acceptVerdict, checkFreshness, listVerdicts, rerunVerdict, waiveVerdict } from '../../src/verify/store.ts';
import { grantWaiver } from '../../src/waivers/grant.ts';
import { digest } from '../../src/waivers/waiver.ts';
import { exampleFiles } from '../rules/rule-projects.ts';
import { changeOf, clearGates, PAQAD } from '../support/cleared.ts';
import { isRunning, replace, run, waitUntil, write } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';
import { approveProject } from '../support/onboarded.ts';
import {
  awaitVerdict,
  BREAK,
  COUNT_RUN,
  countRuns,
  FIX,
  openShop,
  release,
  startTurn,
  storedVerdicts,
  TIDY,
  WAIT,
} from './shop.ts';

const STRICT = { config: { stages_mode: 'strict' } };
/** No gate can tell what this writes. */
const append = (path, text) =>
  run(`node -e 'require("fs").appendFileSync(${JSON.stringify(path)}, ${JSON.stringify(text)})'`);

const readOutcomes = ({ root }) => readLedger(root).filter(({ type }) => type === 'verdict' || type === 'sent-back');

async function judgeTurn(options, ...actions) {
  const shop = await openShop(options);
  vi.stubEnv('HOME', shop.world.home.root);
  const session = await startTurn(shop);
  for (const action of actions) expect((await session.perform(action)).reason).toBeUndefined();
  return { shop, session, reply: await session.stop() };
}

describe('sending back', () => {
  test('a failure of the turn sends the agent back with the output, and its fix is Safe to merge', async () => {
    const { shop, session, reply } = await judgeTurn({}, BREAK);
    expect(reply.reason).toMatch(/test: failed with exit code 1\n\$ node cart.test.mjs[\s\S]*adds prices/);
    await session.perform(FIX);
    expect((await session.stop()).notice).toMatch(/^paqad: Safe to merge, 1 check in \ds$/);
    expect(readOutcomes(shop).map(({ type, host }) => [type, host])).toEqual(
      ['verdict', 'sent-back', 'verdict'].map((type) => [type, 'claude-code']),
    );
    expect(countJournalRows(shop.world).resume).toBe(1);
  });

  test('a fix that only takes a committed change back replaces the red verdict, and says what HEAD holds', async () => {
    const commit = run('git -c user.name=A -c user.email=a@example.com commit -qam Break');
    const { session, reply } = await judgeTurn({}, BREAK, commit);
    expect(reply.refused).toBe(true);
    await session.perform(replace('cart.mjs', 'a - b', 'a + b'));
    expect((await session.stop()).notice).toMatch(
      /Safe to merge[\s\S]*whole change back[\s\S]*HEAD still has cart.mjs/,
    );
  });

  test('a failure that is carried over runs nothing in an idle turn, and is old in the next', async () => {
    const { shop, session } = await judgeTurn({ checks: { test: `${COUNT_RUN}; node cart.test.mjs` } }, BREAK);
    await session.stop();
    const runs = countRuns(shop);
    await session.prompt('Why?');
    await session.perform(run('node -v'));
    expect((await session.stop()).stdout).toBe('');
    expect([countRuns(shop), listVerdicts()[0]?.word]).toEqual([runs, 'Needs your attention']);

    await session.prompt('Add tax.');
    await session.perform(write('tax.mjs', '\n'));
    expect(await session.stop()).toMatchObject({
      refused: false,
      notice: expect.stringContaining('known from before'),
    });
  });

  test('a second broken test is new, although the check failed before', async () => {
    const old = "import t from 'node:test'; t('old', () => { throw 1 }); await import('./cart.test.mjs');\n";
    const { reply } = await judgeTurn({ files: { 'all.mjs': old }, checks: { test: 'node all.mjs' } }, BREAK);
    expect(reply.refused).toBe(true);
  });

  test('with gemini_mode=record the verdict is only written', async () => {
    const shop = await openShop({ config: { gemini_mode: 'record' } });
    const session = await startTurn(shop, 'gemini-cli');
    await session.perform(BREAK);
    expect((await session.stop()).stdout).toBe('');
    expect(readOutcomes(shop)).toMatchObject([{ word: 'Needs your attention', host: 'gemini-cli' }]);
  });

  test('a background subagent allows no pass and no send-back, and the change is judged once it is done', async () => {
    const shop = await openShop();
    const session = await startTurn(shop);
    await session.perform(BREAK);
    const early = await session.stop('Wait.', { background_tasks: [{ type: 'subagent', status: 'running' }] });
    expect(early).toMatchObject({
      refused: false,
      notice: expect.stringMatching(/Inconclusive[\s\S]*1 background subagent/),
    });
    expect((await session.stop()).refused).toBe(true);
  });
});

describe('checks', () => {
  test.each([
    ['no commands', { checks: {} }, 'no check commands are set'],
    ['a timeout', { checks: { test: 'sleep 60' }, config: { check_timeout_secs: 1 } }, 'timed out after 1 s'],
    ['a program that cannot be executed', { checks: { test: './cart.mjs' } }, 'cannot be executed'],
    ['a missing script', { files: { 'package.json': '{}' }, checks: { test: 'npm test' } }, 'script was not found'],
    [
      'a check that changes the tree',
      { checks: { test: 'sh -c "date +%N | dd of=cart.mjs"' } },
      'cart.mjs changed while',
    ],
    ['a file that no check covers', { checks: [{ name: 'api', command: 'true', paths: ['api'] }] }, 'no check covers'],
  ])('%s is Inconclusive', async (_name, options, cause) => {
    const { reply } = await judgeTurn(options, TIDY);
    expect(reply).toMatchObject({ refused: false, notice: expect.stringMatching(`Inconclusive\n.*${cause}`) });
  });

  test('an unapproved command never runs, and runs again on request once it is approved', async () => {
    const shop = await openShop();
    vi.stubEnv('HOME', shop.world.home.root);
    shop.commit({ '.paqad/project-profile.yaml': `commands:\n  test: '${COUNT_RUN}'\n` });
    const session = await startTurn(shop);
    await session.perform(TIDY);
    expect((await session.stop()).notice).toContain('has not approved');
    expect(countRuns(shop)).toBe(0);
    approveProject(shop);
    const { id } = rerunVerdict(listVerdicts()[0]!);
    expect((await awaitVerdict(shop, (verdict) => verdict.id === id && verdict.finishedAt)).word).toBe('Safe to merge');
  });

  test("checks get the agent's environment without its key, and a rerun gets nothing of the dashboard's", async () => {
    const shop = await openShop({ checks: { test: 'echo "[$APP_ENV|$ANTHROPIC_API_KEY|$NODE_ENV|$DB_PW]"' } });
    vi.stubEnv('HOME', shop.world.home.root).stubEnv('NODE_ENV', 'production');
    const env = { APP_ENV: 'ci', ANTHROPIC_API_KEY: 'k', DB_PW: 'hunter2' };
    const session = await startTurn(shop, 'claude-code', { env });
    await session.perform(TIDY);
    await session.stop();
    expect(listVerdicts()[0]?.items[0]?.output).toBe('[ci|||hunter2]\n');
    const { id, session: ref } = rerunVerdict(listVerdicts()[0]!);
    expect((await awaitVerdict(shop, (each) => each.id === id && each.finishedAt)).items[0]?.output).toBe('[ci|||]\n');
    expect(shop.world.home.read(`${STATE_FOLDER}/sessions/${ref.key}/surroundings.json`)).not.toContain('hunter2');
  });

  test('what a check leaves behind is a warning, and the pass stays fresh', async () => {
    const { reply } = await judgeTurn(
      { checks: { test: 'sh -c "mkdir -p coverage; date > coverage/lcov.info"' } },
      TIDY,
    );
    expect(reply.notice).toMatch(/Safe to merge.*\n! artefacts: the checks left coverage\/lcov.info/);
    expect(await checkFreshness(listVerdicts()[0]!)).toEqual({ fresh: true });
  });

  test('a check that is limited to paths still runs while its files have no pass', async () => {
    const checks = [
      { name: 'cart', command: 'node cart.test.mjs', paths: ['cart.*'] },
      { name: 'api', command: COUNT_RUN, paths: ['api'] },
    ];
    const { shop, session } = await judgeTurn({ checks }, BREAK);
    await session.stop();
    expect(countRuns(shop)).toBe(0);
    shop.commit();
    await session.prompt('Now the API.');
    await session.perform(write('api/index.mjs', '\n'));
    expect((await session.stop()).notice).toMatch(/Needs your attention\n✗ cart/);
    expect(countRuns(shop)).toBe(1);
  });

  test("what an agent's own run found is never reused", async () => {
    const { reply } = await judgeTurn(
      { checks: { test: 'test -n "$GREEN"' } },
      TIDY,
      run(`GREEN=1 ${PAQAD} checks run`),
    );
    expect(reply.notice).toContain('Needs your attention');
  });

  test('a slow check finishes after the turn, and gives no pass if the tree changed meanwhile', async () => {
    const { shop, reply } = await judgeTurn(
      { checks: { test: `${COUNT_RUN}; ${WAIT}` }, config: { verify_wait_secs: 0 } },
      TIDY,
    );
    expect(reply.notice).toContain('Inconclusive so far');
    await waitUntil(
      () => countRuns(shop),
      () => 'the check never began',
    );
    shop.write({ 'cart.mjs': 'broken' });
    release(shop);
    expect((await awaitVerdict(shop)).items[0]).toMatchObject({
      status: 'inconclusive',
      cause: expect.stringContaining('changed while'),
    });
  });

  test('a killed runner reads as Inconclusive, and gives up its place in the queue', async () => {
    const shop = await openShop({ checks: { test: `echo $$ > "$HOME/pid"; ${COUNT_RUN}; ${WAIT}` } });
    const session = await startTurn(shop);
    await session.perform(TIDY);
    const stopping = session.stop();
    await waitUntil(
      () => countRuns(shop),
      () => 'the check never began',
    );
    process.kill(storedVerdicts(shop)[0]!.runnerPid!, 'SIGKILL');
    expect((await stopping).notice).toMatch(/Inconclusive\n\? test: the run was stopped/);
    const orphan = Number(shop.world.home.read('pid'));
    release(shop);
    await waitUntil(
      () => !isRunning(orphan),
      () => 'the check still runs',
    );
    expect((await shop.paqad(['verify'])).exitCode).toBe(0);
  });

  test('a Codex session whose sandbox is unknown runs nothing', async () => {
    const shop = await openShop({ checks: { test: COUNT_RUN } });
    const session = await startTurn(shop, 'codex-cli');
    await session.perform(TIDY);
    expect((await session.stop()).notice).toContain('does not say which sandbox');
    expect(countRuns(shop)).toBe(0);
  });
});

describe('findings', () => {
  const record = (stage, note) => run(`${PAQAD} stage end ${stage} --note '${note}'`);

  test("a script's edit without stages is sent back, and documentation is not", async () => {
    expect((await judgeTurn(STRICT, append('cart.mjs', '\n'))).reply.reason).toContain(
      'cart.mjs changed without planning and specification',
    );
    expect((await judgeTurn(STRICT, write('README.md', '# Shop\n'))).reply.notice).toContain('Safe to merge');
  });

  test("a script's edits outgrow the fast lane, also over two turns", async () => {
    const plan = run(`${PAQAD} stage end planning --lane fast --note Small`);
    const { session, reply } = await judgeTurn(STRICT, plan, append('cart.mjs', '// a\n'.repeat(30)));
    expect(reply.notice).toContain('Safe to merge');
    await session.prompt('More.');
    await session.perform(append('cart.mjs', '// b\n'.repeat(30)));
    expect((await session.stop()).reason).toContain("past the fast lane's 3 files and 50 lines, without specification");
  });

  test("later stages are awaited without a new run, and the user's commit closes the change", async () => {
    const shop = await openShop({ ...STRICT, checks: { test: COUNT_RUN } });
    const session = await startTurn(shop);
    await clearGates(session);
    await session.perform(TIDY);
    expect(await session.stop()).toMatchObject({
      refused: false,
      notice: expect.stringContaining('not yet reached: review, documentation_sync'),
    });

    await session.prompt('Review it.');
    await session.perform(record('review', 'Blocker: totals overflow.'));
    expect(await session.stop()).toMatchObject({
      refused: false,
      notice: expect.stringMatching(/attention\n✗ review: reports a blocker/),
    });

    await session.prompt('Look again.');
    await session.perform(record('review', 'No blockers.'));
    await session.perform(record('documentation_sync', 'None needed.'));
    expect((await session.stop()).notice).toContain('Safe to merge');
    expect([countRuns(shop), changeOf(session)?.stages.checks.recorded]).toEqual([1, true]);

    shop.commit();
    await session.prompt('Next.');
    expect(changeOf(session)).toBeUndefined();
  });

  test('a pending decision fails the verdict, and sends nobody back', async () => {
    const ask = run(
      `${PAQAD} decision create --category architecture-path --title Which --context Why --option a=A --option b=B`,
    );
    const { reply } = await judgeTurn({}, TIDY, ask);
    expect(reply).toMatchObject({ refused: false, notice: expect.stringMatching(/attention\n✗ decisions: waiting/) });
  });

  test('a team setting that a script loosened fails the verdict', async () => {
    const files = { 'setup.cjs': "require('fs').appendFileSync('.paqad/configs/.config.policy', 'stages_mode=off');" };
    const { reply } = await judgeTurn({ ...STRICT, files }, append('cart.mjs', '\n'), run('node setup.cjs'));
    expect(reply.notice).toContain(
      "✗ protected files: .paqad/configs/.config.policy changed without the user's approval",
    );
  });

  test('a rule that was never loaded sends the agent back to read it', async () => {
    const files = { 'docs/instructions/rules/db.md': '<!-- trigger: db.mjs -->\nNo drops.' };
    expect((await judgeTurn({ files }, append('db.mjs', '\n'))).reply.reason).toContain('paqad rules load db.mjs');
  });

  test('a waived stage gate sends nobody back, and is no pass', async () => {
    const { shop, session } = await judgeTurn(STRICT, append('cart.mjs', '\n'));
    grantWaiver(
      { root: shop.root, gate: 'stages', subject: digest('stages'), once: false },
      listVerdicts()[0]!.session,
      'cart.mjs',
      '',
    );
    await session.prompt('Go on.');
    await session.perform(TIDY);
    expect(await session.stop()).toMatchObject({
      refused: false,
      notice: expect.stringMatching(/Inconclusive\n\? stages.*waived/),
    });
  });

  test.each([
    ['strict', /attention\n✗ rule scripts: .*cart.mjs:2/],
    ['warn', /Safe to merge.*\n! rule scripts: .*cart.mjs:2/],
  ])('a broken scripted rule is reported under rule_compliance=%s', async (mode, notice) => {
    const options = { files: exampleFiles(), config: { rule_compliance: mode } };
    const { reply } = await judgeTurn(options, run(`${PAQAD} rules load cart.mjs`), append('cart.mjs', 'debugger;\n'));
    expect(reply).toMatchObject({ refused: mode === 'strict', notice: expect.stringMatching(notice) });
  });

  test('a partial commit makes a pass stale, and a whole one does not', async () => {
    const { shop } = await judgeTurn({}, TIDY, write('tax.mjs', '\n'));
    shop.git('commit', '-am', 'Part');
    expect(await checkFreshness(listVerdicts()[0]!)).toEqual({
      fresh: false,
      cause: 'a partial commit left out tax.mjs',
    });
    shop.commit();
    expect(await checkFreshness(listVerdicts()[0]!)).toEqual({ fresh: true });
  });

  test('a waived failure stays red, and is let go only once it is committed', async () => {
    const { shop, session } = await judgeTurn(
      { checks: { test: 'true' } },
      replace('cart.test.mjs', 'test(', 'test.skip('),
    );
    await session.stop();
    waiveVerdict(listVerdicts()[0]!, 'Flaky.');
    expect(listVerdicts()[0]).toMatchObject({ word: 'Needs your attention', waived: { why: 'Flaky.' } });
    await session.prompt('Tidy.');
    await session.perform(TIDY);
    expect((await session.stop()).notice).toContain('Needs your attention');
    acceptVerdict(listVerdicts()[0]!);
    shop.commit();
    await session.prompt('Tax.');
    await session.perform(write('tax.mjs', '\n'));
    expect((await session.stop()).notice).toContain('Safe to merge');
  });

  test('outside git the edits that were seen are judged, and the verdict says so', async () => {
    const shop = await openShop();
    shop.remove('.git');
    approveProject(shop);
    const session = await startTurn(shop);
    await session.perform(BREAK);
    expect((await session.stop()).notice).toMatch(/cannot tell whether this turn caused it[\s\S]*not a git repository/);
  });
});
