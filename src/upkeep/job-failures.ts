import { rmSync } from 'node:fs';
import { listFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';

export type JobFailure = { readonly job: string; readonly at: string; readonly message: string };

/** Nobody sees a detached job's output, so its failure is kept for `paqad doctor` until the job next succeeds. */
export async function trackFailure<Result>(job: 'update' | 'prune', work: () => Promise<Result>): Promise<Result> {
  const path = statePath('failed-jobs', `${job}.json`);
  try {
    const result = await work();
    rmSync(path, { force: true });
    return result;
  } catch (error) {
    writeRecord(path, { job, at: new Date().toISOString(), message: maskedExcerpt(errorMessage(error), 500) });
    throw error;
  }
}

export function listJobFailures(): JobFailure[] {
  return listFolder(statePath('failed-jobs'))
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readRecord<JobFailure>(statePath('failed-jobs', name)) ?? []);
}
