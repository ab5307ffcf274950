import { resolve } from 'node:path';
import type { Command } from 'commander';
import { findCheckout } from '../project/checkout.ts';

/** A person's commands that write protected files in their project. Decisions keep their own record. */
const WRITERS = ['onboard', 'join', 'enable', 'disable', 'update', 'install', 'uninstall'];

/** Keeps a person's commands from an agent's scripts, and takes what they change as approved. */
export function protectOwnCommands(program: Command): void {
  let finish: (() => void) | undefined;
  program.hook('preAction', async (_program, command) => {
    const name = command.name();
    const isWriter = WRITERS.includes(name);
    if (!isWriter && name !== 'resolve' && name !== 'discard' && !(name === 'mode' && command.args.length > 0)) return;
    if ((await import('./unseen-run.ts')).isUnseenAgentRun()) {
      // A hook starts updates in the background, whatever the agent is doing by then.
      if (name === 'update') return;
      throw new Error('This command is for the user to run, and they were not asked. Ask them to run it.');
    }
    if (isWriter) finish = await watchProject(command.opts<{ projectRoot?: string }>().projectRoot);
  });
  program.hook('postAction', () => finish?.());
}

async function watchProject(projectRoot = '.'): Promise<() => void> {
  const { approveChangesSince, surveyPaths } = await import('./approved-calls.ts');
  const { placesIn } = await import('./reach.ts');
  const paths = placesIn(findCheckout(resolve(projectRoot)).root).map(({ path }) => path);
  // An agent's script may be moving a packet at this moment.
  const before = surveyPaths(paths.filter((path) => !path.endsWith('decisions')));
  return () => approveChangesSince(before);
}
