import { spawn } from 'node:child_process';
import { binPath } from '../setup/self.ts';
import { uniqueId } from '../text/short-hash.ts';
import { saveVerdict } from './records.ts';
import { INCONCLUSIVE, type Verdict, type VerdictMarks } from './verdict.ts';

export type VerdictDraft = Omit<Verdict, keyof VerdictMarks | 'id' | 'word' | 'startedAt' | 'finishedAt' | 'runnerPid'>;

/**
 * Replaces a session's verdict with a running one. The runner outlives its caller and shares no stdio with it, or the
 * host would wait for it. It works only on a verdict that names its pid, so running it by hand yields nothing.
 */
export function startRun(draft: VerdictDraft, env: NodeJS.ProcessEnv): Verdict {
  const runner = spawn(process.execPath, [binPath(), 'checks', 'judge', draft.session.key, draft.root], {
    cwd: draft.root,
    env,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // A runner that did not start has no pid, and its verdict reads as stopped.
  runner.on('error', () => {}).unref();
  runner.stdin?.on('error', () => {});
  const verdict: Verdict = {
    ...draft,
    id: uniqueId(),
    word: INCONCLUSIVE,
    startedAt: Date.now(),
    runnerPid: runner.pid,
  };
  saveVerdict(verdict);
  // The end of its input tells the runner that the verdict is there.
  runner.stdin?.destroy();
  return verdict;
}
