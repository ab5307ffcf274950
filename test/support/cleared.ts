import { quoteWord } from '../../src/entry/paqad-command.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import type { Change } from '../../src/stages/change.ts';
import { readOpenChange } from '../../src/stages/open-change.ts';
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

export async function loadFramework(session: FakeSession): Promise<void> {
  await session.perform(run(`${PAQAD} load`));
}

/** The open change of a fake session. */
export function changeOf({ project, host, id }: FakeSession): Change | undefined {
  return readOpenChange(project.root, sessionKey(host, id));
}
