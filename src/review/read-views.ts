import { isDeepStrictEqual } from 'node:util';
import { openProject } from '../project/project.ts';
import { listVerdicts } from '../verify/records.ts';
import { isRunning, SAFE, type Verdict } from '../verify/verdict.ts';
import { readReview, type Review } from './comments.ts';
import { nameSlot, wasGreen, type VerdictView } from './verdict-view.ts';

/** How long a verdict stays on the dashboard after its session has gone. */
const ORPHAN_STAYS_MS = 86_400_000;

type Surroundings = {
  readonly listedKeys: ReadonlySet<string>;
  readonly isConfirmed: (verdict: Verdict) => boolean;
  readonly report: (error: unknown) => void;
};

/** The verdicts worth showing, by slot. One that has not changed, and is not running, stays the same object. */
export function readViews(known: ReadonlyMap<string, VerdictView>, around: Surroundings): Map<string, VerdictView> {
  const isShown = ({ session, startedAt }: Verdict): boolean =>
    around.listedKeys.has(session.key) || Date.now() - startedAt < ORPHAN_STAYS_MS;
  const entries = listVerdicts()
    .filter(isShown)
    .map((verdict) => {
      const earlier = known.get(nameSlot(verdict));
      const view: VerdictView = {
        verdict,
        review: readReviewOrReport(verdict, around),
        isUnconfirmed: verdict.word === SAFE && !around.isConfirmed(verdict),
        mayWaive: !wasGreen(verdict) && openProject(verdict.root).settings.waivers,
      };
      const isSame = earlier && !isRunning(verdict) && isDeepStrictEqual(earlier, view);
      return [nameSlot(verdict), isSame ? earlier : view] as const;
    });
  return new Map(entries);
}

/** Damaged comments must not hide a verdict. Nothing overwrites them: saving reads them first, and fails. */
function readReviewOrReport(verdict: Verdict, { report }: Surroundings): Review {
  try {
    return readReview(verdict);
  } catch (error) {
    report(error);
    return { comments: [] };
  }
}
