import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { createWorld, startSession, tool } from '../support/index.ts';

test.each(HOST_IDS)('%s gets a silent exit 0 for what paqad does not know', async (host) => {
  const agent = await startSession(createWorld().project(), host);
  for (const input of ['', 'null', '[1]', 'not json', '{"hook_event_name":"Novel","session_id":"s","cwd":"/"}']) {
    expect(await agent.sendText(input)).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  }
});

test('an edit that cannot be read is refused with the cause', async () => {
  const agent = await startSession(createWorld().project());
  const reply = await agent.beforeTool(tool('Write', { content: 'x' }));
  expect(reply).toMatchObject({ refused: true, reason: expect.stringContaining('file_path') });
});

test('an edit whose payload is cut short or past the limit is refused', async () => {
  const project = createWorld().project();
  const agent = await startSession(project);
  const start = `{"session_id":"s","transcript_path":"/t","cwd":"${project.root}","hook_event_name":"PreToolUse","tool_name":"Write","tool_use_id":"1","tool_input":{"file_path":"/a","content":"`;
  expect((await agent.sendText(start)).reason).toContain('not valid JSON');
  expect((await agent.sendText(`${start}${'x'.repeat(65 * 1024 * 1024)}"}}`)).reason).toContain('limit of 64 MB');
});

test('an internal error lets work continue, shows once, and marks the session unguarded', async () => {
  const project = createWorld().project();
  const agent = await startSession(project);
  // A folder in the place of git's HEAD makes reading the checkout fail.
  project.remove('.git/HEAD');
  project.write({ '.git/HEAD/file': '' });

  const first = await agent.write('a.js', 'x');
  expect(first).toMatchObject({ exitCode: 0, decision: 'none', notice: expect.stringContaining('unguarded') });
  expect((await agent.write('b.js', 'x')).stdout).toBe('');
  expect(project.world.home.read('.local/state/paqad/errors.jsonl')).toContain('EISDIR');
  const { sessions } = JSON.parse((await project.world.paqad(['status', '--json'])).stdout);
  expect(sessions).toMatchObject([{ enforcement: 'unguarded' }]);
});

test('an unknown host fails with a code that blocks nothing', async () => {
  expect(await createWorld().paqad(['hook', 'cursor'])).toMatchObject({ exitCode: 1, stdout: '' });
});
