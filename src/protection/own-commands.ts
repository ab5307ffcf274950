import { resolve } from 'node:path';
import type { Command } from 'commander';

/** A person's commands that write protected files. Decisions keep their own record. */
const WRITERS = new Set(['onboard', 'join', 'enable', 'disable', 'update', 'install', 'uninstall']);

/** Takes what those commands change in their project as approved, so that no verdict holds it against an agent. */
export function recordOwnChanges(program: Command): void {
  let finish: (() => void) | undefined;
  program.hook('preAction', async (_program, command) => {
    if (!WRITERS.has(command.name())) return;
    const { approveChangesSince, surveyPaths } = await import('./approved-calls.ts');
    const { findCheckout } = await import('../project/checkout.ts');
    const { placesIn } = await import('./reach.ts');
    const { root } = findCheckout(resolve(command.opts<{ projectRoot?: string }>().projectRoot ?? '.'));
    // An update also runs in the background, while an agent's script may be moving a packet.
    const before = surveyPaths(placesIn(root).flatMap(({ path }) => (path.endsWith('decisions') ? [] : path)));
    finish = () => approveChangesSince(before);
  });
  program.hook('postAction', () => finish?.());
}
