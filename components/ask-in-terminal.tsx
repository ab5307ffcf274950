import { render } from 'ink';
import type { ReactElement } from 'react';
import type { Questions } from '../src/onboard/questions.ts';
import { Confirmation } from './Confirmation.tsx';
import { TickList } from './TickList.tsx';

export const terminalQuestions: Questions = {
  tick: (title, choices) => ask((onDone) => <TickList title={title} choices={choices} onDone={onDone} />),
  confirm: (question) => ask((onDone) => <Confirmation question={question} onDone={onDone} />),
};

async function ask<Answer>(draw: (onDone: (answer: Answer | undefined) => void) => ReactElement): Promise<Answer> {
  let answer: Answer | undefined;
  const finish = (given: Answer | undefined): void => {
    answer = given;
    app.rerender(null);
    app.unmount();
  };
  // Ink would otherwise draw nothing where CI is set.
  const app = render(draw(finish), { interactive: true, exitOnCtrlC: false, patchConsole: false });
  await app.waitUntilExit();
  if (answer === undefined) throw new Error('Cancelled. Nothing was written.');
  return answer;
}
