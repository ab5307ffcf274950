import { findCheckout } from '../../src/project/checkout.ts';
import { approve, listRunnable } from '../../src/trust/approved.ts';
import { listVerdicts } from '../../src/verify/records.ts';
import { run, write } from '../support/actions.ts';
import type { FakeSession } from '../support/sessions/fake-session.ts';
import { DIALECTS } from '../support/sessions/payloads.ts';
import type { BenchCase } from './compare.ts';
import { againstEmptyScript, againstStatus, timeEvent } from './snapshots.ts';

const PROFILE = '.paqad/project-profile.yaml';
const STOP = DIALECTS['claude-code'].stop('Done.', 'Do it.');

/** In a repository of 50,000 files, from the start of the hook to its end. The check is `true`, so the time is paqad's. */
export const verdictCases: BenchCase[] = [
  againstStatus('verdict for one edited file', 4, async (project, session) => {
    if (!project.has(PROFILE)) {
      project.write({ [PROFILE]: "commands:\n  test: 'true'\n" });
      approve(findCheckout(project.root), listRunnable(project.root));
    }
    const ms = await editAndStop(session);
    if (listVerdicts()[0]?.items[0]?.status !== 'pass') throw new Error('The check did not run.');
    return ms;
  }),
  againstEmptyScript('verdict standing, end of a read-only turn', async (session) => {
    if (!session.project.has('src/new.ts')) await editAndStop(session);
    await session.perform(run('git log -1'));
    return timeEvent(session, STOP);
  }),
];

async function editAndStop(session: FakeSession): Promise<number> {
  await session.perform(write('src/new.ts', `export const at = ${performance.now()};\n`));
  const start = performance.now();
  await session.stop();
  return performance.now() - start;
}
