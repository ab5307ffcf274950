import type { HostId } from '../../src/hosts/event.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { replace, run } from '../support/actions.ts';
import { followRefusal, PAQAD } from '../support/cleared.ts';
import type { Files } from '../support/folder.ts';
import { toHostCall } from '../support/host-calls.ts';
import type { Project } from '../support/project.ts';
import { startSession, type FakeSession } from '../support/sessions/fake-session.ts';
import { DIALECTS, type Fields } from '../support/sessions/payloads.ts';
import { addMessage } from '../support/transcripts.ts';
import type { World } from '../support/world.ts';
import type { Timing } from './compare.ts';
import { appendRows, composeTurns, nameSession } from './history.ts';
import { openShop } from './shop.ts';
import { timeCommand } from './time-command.ts';

export type Scene = { readonly host: HostId; readonly event: string; readonly tool?: keyof typeof TOOLS };

const SOURCE = Array.from({ length: 200 }, (_, line) => `export const price${line} = ${line};\n`).join('');
const TOOLS = {
  edit: replace('src/cart.ts', 'price100 = 100', 'price100 = 101'),
  'read-only': run('cd src && git status && git log | head'),
};

/**
 * An onboarded project, and a session that has cleared its gates. The large one has 200 rules, 1,000 resolved
 * decisions, 10,000 journal rows and a 50 MB transcript.
 */
export async function prepareHook(
  world: World,
  scene: Scene,
  size: 'small' | 'large',
): Promise<{ project: Project; time: Timing; input: string }> {
  const { host, event, tool } = scene;
  const isLarge = size === 'large';
  const project = await openShop(world, size, {
    'src/cart.ts': SOURCE,
    ...repeat(isLarge ? 200 : 1, (n) => [
      `docs/instructions/rules/r${n}.md`,
      `<!-- trigger: ${n % 10 ? `lib${n}` : 'src'}/ -->\nRule ${n}.\n`,
    ]),
    ...repeat(isLarge ? 1000 : 0, (n) => [`.paqad/decisions/resolved/D-${n}.json`, JSON.stringify({ id: `D-${n}` })]),
  });
  await world.paqad(['install', '--providers', host]);
  const session = await startSession(project, host);
  await followRefusal(session, (await session.beforeTool(TOOLS.edit)).reason);
  // The full lane, so that the edits of a long run do not outgrow their stages.
  await session.perform(run(`${PAQAD} stage end specification --lane full --note 'The price is higher.'`));
  for (let count = isLarge ? 500 : 1; count > 0; count--) addMessage(session, 'user', 'word '.repeat(20_000));
  if (isLarge) {
    const ref = { ...nameSession(project, session.id, session.pid), key: sessionKey(host, session.id), host };
    appendRows(project, ref, composeTurns(10_000));
  }

  const table = buildHookTable(host);
  const isBefore = /^(?:Pre|Before)/.test(event);
  const partner =
    tool &&
    [...table.keys()].find((other) => other !== event && /^(?:(?:Pre|Post)ToolUse|(?:Before|After)Tool)$/.test(other));
  let calls = 0;
  const compose = (name: string): string =>
    JSON.stringify(composePayload(session, { ...scene, event: name }, `call_${calls}`));
  const send = (name: string): number | Promise<number> =>
    timeCommand(table.get(name)!.command, compose(name), project)();
  // A call's other event is sent too, untimed, so that each run finds the state that it would in use.
  const time = async (): Promise<number> => {
    calls++;
    if (partner && !isBefore) await send(partner);
    const elapsed = await send(event);
    if (partner && isBefore) await send(partner);
    return elapsed;
  };
  return { project, time, input: compose(event) };
}

function composePayload(session: FakeSession, { host, event, tool = 'read-only' }: Scene, id: string): Fields {
  const dialect = DIALECTS[host];
  const call = { ...toHostCall(host, TOOLS[tool], session.project), id };
  const ownFields = [
    dialect.prompt('Raise the price in the cart, then run the tests.'),
    dialect.beforeTool(call),
    dialect.permission(call),
    dialect.afterTool(call, SOURCE, false),
    dialect.afterTool(call, SOURCE, true),
    dialect.stop('The price is raised and the tests pass.', 'Raise the price.'),
    { hook_event_name: 'SessionStart', source: 'startup' },
    { hook_event_name: 'PostToolBatch', tool_calls: [dialect.beforeTool(call)] },
    { hook_event_name: 'Notification', notification_type: 'idle_prompt' },
  ].find((fields) => fields.hook_event_name === event);
  const subagent = event.startsWith('Subagent') ? { agent_id: 'a1', agent_type: 'Explore' } : {};
  const origin = { session_id: session.id, cwd: session.project.root, transcript_path: session.transcriptPath };
  return { ...origin, ...dialect.common('turn_1'), hook_event_name: event, ...subagent, ...ownFields };
}

function repeat(count: number, createFile: (index: number) => [string, string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => createFile(index)));
}
