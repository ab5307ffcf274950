import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { replace } from '../support/actions.ts';
import { followRefusal } from '../support/cleared.ts';
import type { Files } from '../support/folder.ts';
import { toHostCall } from '../support/host-calls.ts';
import { startSession } from '../support/sessions/fake-session.ts';
import { DIALECTS } from '../support/sessions/payloads.ts';
import { addMessage } from '../support/transcripts.ts';
import type { World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { timeCommand } from './hooks.ts';

const SOURCE = Array.from({ length: 200 }, (_, line) => `export const price${line} = ${line};\n`).join('');
const EDIT = replace('src/cart.ts', 'price100 = 100', 'price100 = 101');

/** An edit that passes every gate: against an empty script, and in a large project against a small one. */
export const gateCases: BenchCase[] = HOST_IDS.flatMap((host) => [
  {
    name: `gates ${host} passing edit`,
    target: 1.3,
    async prepare(world) {
      world.write({ 'empty.cjs': '' });
      const baseline = timeCommand(
        `exec "${process.execPath}" "${world.path('empty.cjs')}"`,
        '{}',
        world.project('idle'),
      );
      return { subject: await prepareEdit(world, host, 'shop', false), baseline };
    },
  },
  {
    name: `gates ${host} passing edit, large project`,
    target: 1.2,
    prepare: async (world) => ({
      subject: await prepareEdit(world, host, 'large', true),
      baseline: await prepareEdit(world, host, 'small', false),
    }),
  },
]);

/** A large project has 200 rules, 1,000 resolved decisions and a 50 MB transcript. */
async function prepareEdit(world: World, host: HostId, name: string, isLarge: boolean): Promise<Timing> {
  const project = world.project(name, {
    '.paqad/framework-path.txt': '~/.local/state/paqad/framework\n',
    'src/cart.ts': SOURCE,
    ...repeat(isLarge ? 200 : 1, (n) => [
      `docs/instructions/rules/r${n}.md`,
      `<!-- trigger: ${n % 10 ? `lib${n}` : 'src'}/ -->\nRule ${n}.\n`,
    ]),
    ...repeat(isLarge ? 1000 : 0, (n) => [`.paqad/decisions/resolved/D-${n}.json`, JSON.stringify({ id: `D-${n}` })]),
  });
  await world.paqad(['install', '--providers', host]);
  const session = await startSession(project, host);
  await followRefusal(session, (await session.beforeTool(EDIT)).reason);
  for (let count = isLarge ? 500 : 1; count > 0; count--) addMessage(session, 'user', 'word '.repeat(20_000));

  const origin = { session_id: session.id, cwd: project.root, transcript_path: session.transcriptPath };
  let calls = 0;
  return () => {
    const fields = DIALECTS[host].beforeTool({ ...toHostCall(host, EDIT, project), id: `call_${calls++}` });
    const input = JSON.stringify({ ...origin, ...DIALECTS[host].common('turn_1'), ...fields });
    return timeCommand(buildHookTable(host).get(String(fields.hook_event_name))!.command, input, project)();
  };
}

function repeat(count: number, createFile: (index: number) => [string, string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => createFile(index)));
}
