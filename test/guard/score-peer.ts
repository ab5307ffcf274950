// Scores cc-safety-net and paqad on the command table, in the same scratch repositories. No command is run.
// Usage: npx tsx test/guard/score-peer.ts FOLDER, where `npm install cc-safety-net@2.4.5` has been run in FOLDER.
import { resolve } from 'node:path';
import { execa } from 'execa';
import { formatTable } from '../../src/cli/output.ts';
import { World } from '../support/world.ts';
import { createCleanRepository, createDirtyRepository } from './repositories.ts';
import { judgeByGuard, readTable } from './table.ts';

const peer = resolve(process.argv[2] ?? '.', 'node_modules/cc-safety-net/dist/bin/cc-safety-net.js');
const world = new World();
try {
  const roots = { clean: createCleanRepository(world).root, dirty: createDirtyRepository(world).root };
  Object.assign(process.env, world.env());
  const scores = [['Label', 'Commands', 'paqad stops', 'cc-safety-net stops', 'of those, as access to a secret']];
  for (const label of ['harmless', 'destructive', 'ask'] as const) {
    const rows = readTable(label);
    let [ours, theirs, asSecret] = [0, 0, 0];
    for (const { command, repository } of rows) {
      const cwd = roots[repository];
      const input = JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd });
      const { stdout } = await execa('node', [peer, 'hook', '--coding-cli'], {
        cwd,
        input,
        env: world.env(),
        extendEnv: false,
      });
      theirs += Number(/"permissionDecision": ?"(?:deny|ask)"/.test(stdout));
      asSecret += Number(stdout.includes('sensitive path'));
      ours += Number((await judgeByGuard(command, cwd)) !== 'pass');
    }
    scores.push([label, rows.length, ours, theirs, asSecret].map(String));
  }
  console.log(formatTable(scores));
} finally {
  await world.close();
}
