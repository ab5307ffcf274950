import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { findCli, installPinnedClis } from '../support/agents/pinned-clis.ts';
import type { BenchCase } from './compare.ts';
import { prepareHook, type Scene } from './hook-scenes.ts';
import { timeEmptyScript } from './shop.ts';
import { timeCommand } from './time-command.ts';

const PEER_FLAGS = { 'claude-code': '--coding-cli', 'codex-cli': '--codex', 'gemini-cli': '--gemini-cli' };

/** Every event of every host where no person, check or snapshot is needed, through the command that `install` writes. */
export const hookCases: BenchCase[] = HOST_IDS.flatMap((host) => {
  const scenes = [...buildHookTable(host).keys()].flatMap((event) => listScenes(host, event));
  const readOnly = scenes.find(({ tool }) => tool === 'read-only')!;
  return [...scenes.map(againstEmptyScript), againstPeer(readOnly), ...scenes.filter(growsWithUse).map(againstSmall)];
});

function listScenes(host: HostId, event: string): Scene[] {
  // No agent waits for the hook that runs in the background.
  if (event.includes('--wake')) return [];
  if (!/^(?:(?:Pre|Post)ToolUse|(?:Before|After)Tool)$/.test(event)) return [{ host, event }];
  return (['edit', 'read-only'] as const).map((tool) => ({ host, event, tool }));
}

function growsWithUse({ event, tool }: Scene): boolean {
  return tool !== undefined || /^(?:UserPromptSubmit|BeforeAgent|Stop|AfterAgent)$/.test(event);
}

function nameScene({ host, event, tool }: Scene): string {
  return [host, event, tool].filter(Boolean).join(' ');
}

function againstEmptyScript(scene: Scene): BenchCase {
  return {
    name: `hook ${nameScene(scene)}`,
    target: 1.3,
    async prepare(world) {
      const { project, time } = await prepareHook(world, scene, 'small');
      return { subject: time, baseline: timeEmptyScript(project) };
    },
  };
}

function againstPeer(scene: Scene): BenchCase {
  return {
    name: `peer ${nameScene(scene)}`,
    target: 0.5,
    async prepare(world) {
      await installPinnedClis();
      const { project, time, input } = await prepareHook(world, scene, 'small');
      const peer = `exec "${process.execPath}" "${findCli('cc-safety-net')}" hook ${PEER_FLAGS[scene.host]}`;
      return { subject: time, baseline: timeCommand(peer, input, project) };
    },
  };
}

function againstSmall(scene: Scene): BenchCase {
  return {
    name: `large ${nameScene(scene)}`,
    target: 1.2,
    prepare: async (world) => ({
      subject: (await prepareHook(world, scene, 'large')).time,
      baseline: (await prepareHook(world, scene, 'small')).time,
    }),
  };
}
