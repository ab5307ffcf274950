import { spawnSync } from 'node:child_process';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { replace, run, type Action } from '../support/actions.ts';
import { openDashboard } from '../support/dashboard.ts';
import { toHostCall } from '../support/host-calls.ts';
import type { Project } from '../support/project.ts';
import { DIALECTS, type Fields } from '../support/sessions/payloads.ts';
import type { BenchCase, Timing } from './compare.ts';

type Scene = { readonly event: string; readonly tool?: keyof typeof TOOLS; readonly dashboardOpen?: boolean };

const SOURCE = Array.from({ length: 200 }, (_, line) => `export const price${line} = ${line};\n`).join('');
const TOOLS = {
  edit: replace('src/cart.ts', 'price100 = 100', 'price100 = 101'),
  shell: run('git status --short && npm test -- cart | tail -20'),
} satisfies Record<string, Action>;

/** Every registered event of every host, where no person is needed, through the command that `install` writes. */
export const hookCases: BenchCase[] = HOST_IDS.flatMap((host) =>
  [...buildHookTable(host).keys()].flatMap(listScenes).map((scene) => createCase(host, scene)),
);

function listScenes(event: string): Scene[] {
  // No agent waits for the hook that runs in the background.
  if (event.includes('--wake')) return [];
  const scenes = [
    { event, tool: 'edit' },
    { event, tool: 'shell' },
  ] as const;
  if (/^(PreToolUse|BeforeTool)$/.test(event)) return [...scenes, { event, tool: 'edit', dashboardOpen: true }];
  return /^(PostToolUse|AfterTool)$/.test(event) ? [...scenes] : [{ event }];
}

function createCase(host: HostId, scene: Scene): BenchCase {
  const { event, tool, dashboardOpen } = scene;
  return {
    name: ['hook', host, event, tool, dashboardOpen && '(dashboard open)'].filter(Boolean).join(' '),
    target: 1.3,
    async prepare(world) {
      const project = world.project('shop', { 'src/cart.ts': SOURCE });
      const installed = await world.paqad(['install', '--providers', host]);
      if (installed.exitCode !== 0) throw new Error(installed.stdout + installed.stderr);
      if (dashboardOpen) await openDashboard(project);
      world.write({ 'empty.cjs': '' });
      const input = JSON.stringify(composePayload(host, scene, project));
      return {
        subject: timeCommand(buildHookTable(host).get(event)!.command, input, project),
        // Hosts start every hook through a shell, an empty one too.
        baseline: timeCommand(`exec "${process.execPath}" "${world.path('empty.cjs')}"`, input, project),
      };
    },
  };
}

function composePayload(host: HostId, { event, tool = 'shell' }: Scene, project: Project): Fields {
  const dialect = DIALECTS[host];
  const call = { ...toHostCall(host, TOOLS[tool], project), id: 'call_1' };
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
  const origin = { session_id: 'bench', cwd: project.root, transcript_path: project.world.path('transcript.jsonl') };
  return { ...origin, ...dialect.common('turn_1'), hook_event_name: event, ...subagent, ...ownFields };
}

export function timeCommand(command: string, input: string, project: Project): Timing {
  const options = {
    input,
    cwd: project.root,
    env: project.world.env({ CLAUDE_PID: `${process.pid}` }),
    encoding: 'utf8',
  } as const;
  return () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], options);
    const elapsed = performance.now() - start;
    // A hook that fails or refuses early would look fast.
    if (status !== 0 || stderr || /systemMessage|"deny"/.test(stdout))
      throw new Error(`${command} gave ${status}: ${stdout}${stderr}`);
    return elapsed;
  };
}
