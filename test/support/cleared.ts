import { quoteWord } from '../../src/entry/paqad-command.ts';
import { run } from './actions.ts';
import type { FakeSession } from './sessions/fake-session.ts';
import { BUNDLE } from './world.ts';

/** How a test's agent types `paqad`. */
export const PAQAD = quoteWord(BUNDLE);

/** Takes a session in an onboarded project through loading, planning and specification, as an agent would. */
export async function clearGates(session: FakeSession): Promise<void> {
  const commands = [
    'load',
    "stage end planning --note 'Change the cart.'",
    "stage end specification --note 'Totals stay right.'",
  ];
  const reply = await session.perform(run(commands.map((args) => `${PAQAD} ${args}`).join(' && ')));
  if (reply.refused) throw new Error(`The commands that clear the gates were refused: ${reply.reason}`);
}

/** Runs the command line that a refusal prints. */
export async function followRefusal(session: FakeSession, reason = ''): Promise<void> {
  await session.perform(run(findRemedy(reason)));
}

export function findRemedy(reason: string): string {
  const command = /Run this, then try again:\n(.+)/.exec(reason)?.[1];
  if (!command) throw new Error(`This refusal prints no command: ${reason}`);
  return command;
}
