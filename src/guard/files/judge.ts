import type { Hit, Line } from '../scene.ts';
import { judgeDeletes } from './deletes.ts';
import { judgeOverwrites } from './overwrites.ts';
import { groupSteps } from './steps.ts';

/** These have rules of their own that know more than the effects say, or they lose nothing. */
const JUDGED_ELSEWHERE = /^(?:git|rsync|shred|srm|trash|trash-put|rmdir)$/;

/** Judges what a line deletes and overwrites, whichever program or redirect does it. */
export async function judgeFileEffects(line: Line): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const step of groupSteps(line)) {
    if (step.by && JUDGED_ELSEWHERE.test(step.by.program)) continue;
    const found = [await judgeDeletes(line, step), await judgeOverwrites(line, step)];
    hits.push(...found.flatMap((hit) => (hit ? { ...hit, range: step.range } : [])));
  }
  return hits;
}
