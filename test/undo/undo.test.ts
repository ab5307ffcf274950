import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyUndo } from '../../src/undo/apply-undo.ts';
import { planUndo } from '../../src/undo/plan-undo.ts';
import { enterWorld, FILES, readTurn, shell, startWork } from '../snapshots/scene.ts';
import {
  openDashboard,
  paqadCommand,
  run,
  startSession,
  Terminal,
  write,
  type FakeSession,
  type Project,
} from '../support/index.ts';

/** A script, so that no gate knows what it does. */
async function runScript(session: FakeSession, script: string): Promise<void> {
  session.project.world.write({ 'script.sh': script });
  await session.perform(run(`node -e "require('child_process').execSync('bash -e ../script.sh')"`));
}

async function describeTree({ world, root }: Project): Promise<string> {
  const find = 'find . -name .git -prune -o -name .paqad -prune -o';
  const command = `(${find} ! -type d -printf '%p %y %m %l\n'; ${find} -type d -print; ${find} -type f -exec cksum {} +) | sort`;
  return (await world.run(['bash', '-c', command], { cwd: root })).stdout;
}

describe('paqad undo', () => {
  test("23: with no git identity and untracked files, only the command's files revert", async () => {
    const { project, session } = await startWork();
    project.write({ 'draft.txt': 'untracked\n' });
    await session.perform(write('src/earlier.ts', 'earlier\n'));
    await runScript(session, 'echo new > src/cart.ts; rm draft.txt; echo made > made.txt');
    project.write({ 'notes.txt': 'the user\n' });

    const preview = await project.paqad(['undo']);
    expect(preview.stdout).toMatch(/3 files[^]*untracked[^]*Nothing was changed/);
    expect(project.read('src/cart.ts')).toBe('new\n');
    expect(await project.paqad(['undo', '--yes'])).toMatchObject({ exitCode: 0, stderr: '' });
    expect(project.git('status', '--short')).toBe(' M notes.txt\n?? draft.txt\n?? src/earlier.ts');
    expect(project.read('draft.txt')).toBe('untracked\n');
    expect((await session.prompt()).context).toMatch(/the user undid `node -e[^]*- made.txt \(removed\)/);
    expect((await readTurn(session)).files).toMatchObject([{ path: 'src/earlier.ts', blame: 'session' }]);
  });

  test('23: without a snapshot it is off, and says why', async () => {
    const { project, session } = await startWork();
    const plain = await project.world.project('plain').paqad(['undo']);
    expect(plain.exitCode).not.toBe(0);
    expect(plain.stderr).toMatch(/Undo is off.*not onboarded/);
    project.write({ '.git/index': 'damaged' });
    await runScript(session, 'echo new > src/cart.ts');
    expect((await project.paqad(['undo', '--yes'])).stderr).toMatch(/Undo is off for `node.*a snapshot failed/);
  });

  test('restores exact bytes, modes and links, and can itself be undone', async () => {
    const { project, session } = await startWork();
    project.git('config', 'core.autocrlf', 'true');
    project.git('config', 'filter.upper.clean', 'tr a-z A-Z');
    project.commit({ '.gitattributes': '*.up filter=upper\n', 'a.up': 'lower\n', 'dos.txt': 'a\r\nb\n' });
    await shell(
      project,
      String.raw`printf '\0\xff\r\n' > bin; chmod 750 bin; echo k > key; chmod 600 key; ln -s nowhere link`,
    );
    const before = await describeTree(project);
    await runScript(
      session,
      'rm -r a.up key link src notes.txt; echo x | tee dos.txt bin link; chmod 644 bin; ln -s ../tmp src; mkdir -p notes.txt/deep; echo d > notes.txt/deep/d',
    );
    const after = await describeTree(project);
    expect(await project.paqad(['undo', '--yes'])).toMatchObject({ exitCode: 0 });
    expect(await describeTree(project)).toBe(before);
    expect(JSON.parse((await project.paqad(['undo', '--yes', '--json'])).stdout)).toMatchObject({
      applied: true,
      refused: [],
    });
    expect(await describeTree(project)).toBe(after);
  });

  test('restores the permissions of a checkout that was made with another umask', async () => {
    const { project, session } = await startWork();
    await shell(project, 'chmod +x notes.txt; chmod -R g+w .');
    const before = await describeTree(project);
    await runScript(session, 'rm notes.txt src/cart.ts');
    await project.paqad(['undo', '--yes']);
    expect(await describeTree(project)).toBe(before);
  });

  test('refuses a file that has changed since, also after the preview', async () => {
    const { project, session } = await startWork();
    await runScript(session, 'echo new | tee src/cart.ts src/price.ts notes.txt');
    const { ref } = await readTurn(session);
    project.write({ 'notes.txt': 'user\n' });
    const plan = await planUndo(ref!);
    project.write({ 'src/price.ts': 'user\n' });
    expect((await applyUndo(plan)).refused).toEqual([
      { path: 'notes.txt', reason: 'it has changed since' },
      { path: 'src/price.ts', reason: 'it has changed since' },
    ]);
    expect(Object.keys(FILES).map((path) => project.read(path))).toEqual(['cart\n', 'user\n', 'user\n']);
  });

  test('never deletes a file that only stopped being ignored', async () => {
    const { project, session } = await startWork({ ...FILES, '.gitignore': 'local.txt\n' });
    project.write({ 'local.txt': 'precious\n' });
    await runScript(session, 'rm .gitignore');
    const { stdout, exitCode } = await project.paqad(['undo', '--yes']);
    expect(stdout).toContain('local.txt stays as it is: git ignored it before');
    expect([exitCode, project.read('local.txt'), project.read('.gitignore')]).toEqual([1, 'precious\n', 'local.txt\n']);
  });

  test('takes the edits of an interrupted turn, and asks in a terminal', async () => {
    const { project, session } = await startWork();
    await session.perform(write('src/cart.ts', 'agent\n'));
    await session.interrupt();
    const terminal = new Terminal(project.world, paqadCommand('undo'), { cwd: project.root });
    await terminal.waitFor('Undo the turn: 1 file', 'Undo? [y/N]');
    terminal.type('y\r');
    await terminal.exited;
    expect(project.read('src/cart.ts')).toBe('cart\n');
    expect((await project.paqad(['undo', '--list'])).stdout).toMatch(
      /1 file +the undo of the turn\n.*1 file +the turn$/,
    );
  });
});

describe('step mode', () => {
  test('a command that changed files raises a card, from which it is undone, in any git project', async () => {
    const project = enterWorld().project('shop', FILES);
    await project.paqad(['mode', 'step']);
    const dashboard = await openDashboard(project);
    const session = await startSession(project);
    await session.perform(run('node -e 0'));
    await session.perform(run('sed -i s/cart/basket/ src/cart.ts'));
    await dashboard.waitForCard('Changed · shop · claude', 'sed -i', 'basket', '1 waiting');
    await dashboard.answer('u');
    await dashboard.waitFor('Undo `sed -i');
    await dashboard.until(() => dashboard.footer().startsWith('y undo'), 'the preview to take keys');
    expect(project.read('src/cart.ts')).toBe('basket\n');
    dashboard.press('y');
    await dashboard.waitFor('Undid 1 file.');
    expect(project.git('status', '--short')).toBe('');
    expect(existsSync(project.path('.paqad'))).toBe(false);
    expect((await session.prompt()).context).toContain('the user undid `sed -i');
    dashboard.press('Enter');
    await dashboard.waitForGone('Undid 1 file.');
    expect(dashboard.card()).not.toContain('Changed');
  });
});
