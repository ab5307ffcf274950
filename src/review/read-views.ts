import { isDeepStrictEqual } from 'node:util';
import { openProject } from '../project/project.ts';
import { listVerdicts } from '../verify/records.ts';
import { isRunning, SAFE, type Verdict } from '../verify/verdict.ts';
import { readReviewOrReport } from './comments.ts';
import { isInSight } from './is-waiting.ts';
import { nameSlot, wasGreen, type VerdictView } from './verdict-view.ts';

type Surroundings = {
  readonly listedKeys: ReadonlySet<string>;
  readonly isConfirmed: (verdict: Verdict) => boolean;
  readonly report: (error: unknown) => void;
};

/** The verdicts worth showing, by slot. One that has not changed, and is not running, stays the same object. */
export function readViews(known: ReadonlyMap<string, VerdictView>, around: Surroundings): Map<string, VerdictView> {
  const entries = listVerdicts()
    .filter((verdict) => isInSight(verdict, around.listedKeys.has(verdict.session.key)))
    .map((verdict) => {
      const earlier = known.get(nameSlot(verdict));
      const view: VerdictView = {
        verdict,
        review: readReviewOrReport(verdict, around.report),
        isUnconfirmed: verdict.word === SAFE && !around.isConfirmed(verdict),
        mayWaive: !wasGreen(verdict) && openProject(verdict.root).settings.waivers,
      };
      const isSame = earlier && !isRunning(verdict) && isDeepStrictEqual(earlier, view);
      return [nameSlot(verdict), isSame ? earlier : view] as const;
    });
  return new Map(entries);
}
