import { spawnSync } from 'node:child_process';
import { dropPacket, PENDING, RESOLVED, smallPacket } from '../support/decisions.ts';
import type { Files } from '../support/folder.ts';
import type { Project } from '../support/project.ts';
import { storeVerdict } from '../support/stored-verdicts.ts';
import { BUNDLE } from '../support/world.ts';
import type { BenchCase } from './compare.ts';
import { writeHistory } from './history.ts';
import { openShop, timeEmptyScript } from './shop.ts';

type Scene = {
  readonly name: string;
  /** What follows the name. `ID` stands for a decision that is raised just before. */
  readonly args?: string;
  readonly target?: number;
  readonly exitCode?: number;
  /** Runs before each timing. */
  readonly before?: (project: Project) => unknown;
};

function changeCart(project: Project): void {
  for (const stage of ['planning', 'specification', 'review', 'documentation_sync'])
    run(project, `stage end ${stage} --note Done.`);
  project.write({ 'src/cart.ts': `// ${performance.now()}\n` });
}

const SCENES: readonly Scene[] = [
  { name: 'status', target: 2.5 },
  { name: 'load', target: 2.5 },
  { name: 'stage', args: 'end planning --note Plan.', target: 2.5 },
  { name: 'decision list', target: 2.5 },
  { name: '--version' },
  { name: '--help' },
  { name: 'log' },
  { name: 'onboard', args: '--yes --providers claude-code' },
  { name: 'join', args: '--yes' },
  { name: 'install', args: '--providers claude-code' },
  { name: 'uninstall', before: (project) => run(project, 'install --providers claude-code') },
  { name: 'doctor', before: (project) => run(project, 'onboard --yes --providers claude-code') },
  { name: 'update' },
  { name: 'enable', before: (project) => run(project, 'disable') },
  { name: 'disable', before: (project) => run(project, 'enable') },
  { name: 'config effective' },
  { name: 'rules load', args: 'src/cart.ts' },
  { name: 'decision create', args: '--category ux-pattern --title Which? --context Why. --option a=A --option b=B' },
  { name: 'decision wait', args: 'ID --timeout 0', exitCode: 2 },
  { name: 'decision resolve', args: 'ID redis' },
  { name: 'decision discard', args: 'ID' },
  { name: 'checks run', before: changeCart },
  { name: 'verify', before: changeCart },
  { name: 'health run' },
  { name: 'explain', args: '"rm -rf dist && git push"' },
  { name: 'approvals' },
  { name: 'mode' },
  {
    name: 'undo',
    args: '--yes',
    before: (project) =>
      storeVerdict({ project, host: 'claude-code', id: 'bench' }, { 'new.ts': `${performance.now()}` }),
  },
  { name: 'ask', args: 'Deploy?', exitCode: 3 },
];

/** Every command against an empty script. A large project has 200 rules, 1,000 decisions and 10,000 events a day. */
export const commandCases: BenchCase[] = SCENES.flatMap((scene) => [createCase(scene, 1), createCase(scene, 10)]);

function createCase({ name, args = '', target, exitCode, before }: Scene, scale: number): BenchCase {
  return {
    name: `command ${name}, ${scale > 1 ? 'large' : 'usual'} project`,
    target,
    async prepare(world) {
      const project = await openShop(world, 'shop', composeFiles(scale));
      writeHistory(project, 1000 * scale);
      let count = 0;
      const subject = async (): Promise<number> => {
        const id = `D-${100_000 + count++}`;
        // Only so many decisions may be pending at once.
        project.remove(PENDING);
        if (args.includes('ID')) dropPacket(project, id);
        await before?.(project);
        return run(project, `${name} ${args.replace('ID', id)}`, exitCode);
      };
      return { subject, baseline: timeEmptyScript(project) };
    },
  };
}

function composeFiles(scale: number): Files {
  const rules = Array.from({ length: 20 * scale }, (_, n) => [
    `docs/instructions/rules/r${n}.md`,
    `<!-- trigger: ${n % 10 ? `lib${n}` : 'src'}/ -->\nRule ${n}.\n`,
  ]);
  const decisions = Array.from({ length: 100 * scale }, (_, n) => [
    `${RESOLVED}/D-${n}.json`,
    smallPacket(`D-${n}`, { status: 'resolved', chosen: 'redis' }),
  ]);
  return Object.fromEntries([...rules, ...decisions]);
}

function run({ root, world }: Project, words: string, exitCode = 0): number {
  const options = { cwd: root, env: world.env(), input: '', encoding: 'utf8' } as const;
  const start = performance.now();
  const result = spawnSync('/bin/sh', ['-c', `exec "${process.execPath}" "${BUNDLE}" ${words}`], options);
  const elapsed = performance.now() - start;
  // A command that fails early would look fast.
  if (result.status !== exitCode) throw new Error(`${words} gave ${result.status}: ${result.stdout}${result.stderr}`);
  return elapsed;
}
