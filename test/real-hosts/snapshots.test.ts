import { expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { findCheckout } from '../../src/project/checkout.ts';
import { listSavedChanges } from '../../src/snapshots/saved-change.ts';
import { locateStore } from '../../src/snapshots/store.ts';
import { listSessions } from '../../src/snapshots/track.ts';
import { readTurnChange } from '../../src/snapshots/turn-change.ts';
import { enterWorld, FILES } from '../snapshots/scene.ts';
import { runAgent, say, type Step } from '../support/agents/index.ts';
import { PAQAD } from '../support/cleared.ts';
import { run, tool, waitUntil, write, type Project } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const CLEAR = `${PAQAD} load && ${PAQAD} stage end planning --note Plan && ${PAQAD} stage end specification --note Spec`;

/** The change as it stands just before the agent ends its turn. */
async function watchTurn(
  host: HostId,
  listSteps: (project: Project) => Step[],
): Promise<{ project: Project; seen: string[] }> {
  const project = await onboardedProject(enterWorld(), { files: FILES });
  await project.paqad(['install', '--providers', host]);
  const checkout = findCheckout(project.root);
  const seen: string[] = [];
  const look = async (): Promise<Step> => {
    const { files, failure } = await readTurnChange(checkout, listSessions(locateStore(checkout), 0)[0]!);
    seen.push(...files.map(({ status, path, blame }) => `${status} ${path} ${blame}`), ...(failure ? [failure] : []));
    return say('Done.');
  };
  await runAgent(project, host, [run(CLEAR), ...listSteps(project), look]);
  return { project, seen };
}

test.each(HOST_IDS)("%s's edits and commands are its own, and the user's are not", async (host) => {
  const { project, seen } = await watchTurn(host, (shop) => [
    write('src/tax.ts', 'tax\n'),
    run(`node -e "require('fs').writeFileSync('src/cart.ts', 'basket'); process.exit(1)"`),
    () => (shop.write({ 'notes.txt': 'the user\n' }), run('sed -i s/price/cost/ src/price.ts')),
  ]);
  expect(seen).toEqual(['changed src/cart.ts session', 'changed src/price.ts session', 'added src/tax.ts session']);
  expect(listSavedChanges(findCheckout(project.root)).filter(({ kind }) => kind === 'command')).toHaveLength(2);
});

test('what a background command of Claude Code writes later is part of the change', async () => {
  const command = `node -e "const fs = require('fs'); setInterval(() => fs.existsSync('../go') && process.exit(fs.writeFileSync('src/cart.ts', 'late')), 20)"`;
  const { seen } = await watchTurn('claude-code', (shop) => [
    tool('Bash', { command, run_in_background: true }),
    async () => {
      shop.world.write({ go: '' });
      await waitUntil(
        () => shop.read('src/cart.ts') === 'late',
        () => 'the late write',
      );
      return run('true');
    },
  ]);
  expect(seen).toEqual(['changed src/cart.ts unclear']);
});
