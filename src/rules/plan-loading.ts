import type { Loaded } from './loaded.ts';
import { countBytes, OUTPUT_BYTES, splitIntoParts, type LoadRequest } from './parts.ts';
import type { Piece, Rule } from './rule.ts';

/** Kept free for the framework text, and for what the other commands of a refusal print. */
const FRAMEWORK_BYTES = 5000;
const MARGIN_BYTES = 1500;

export type LoadingPlan = {
  /** They fit one call's output together. */
  readonly requests: readonly LoadRequest[];
  readonly leavesMore: boolean;
};

/** What to load next. `followsLoad` says that `paqad load` comes first on the same line. */
export function planLoading(
  rules: readonly Rule[],
  paths: readonly string[],
  { keys, wasCut: short }: Loaded,
  followsLoad: boolean,
): LoadingPlan {
  const printedFirst = followsLoad ? (splitIntoParts(rules, { paths: [] })[0] ?? []) : [];
  const isNeeded = (piece: Piece): boolean => !keys.has(piece.key) && !printedFirst.includes(piece);
  const listNeeded = (request: LoadRequest): { request: LoadRequest; bytes: number }[] =>
    splitIntoParts(rules, request).flatMap((pieces, index) =>
      pieces.some(isNeeded) ? [{ request: { ...request, part: index + 1 }, bytes: countBytes(pieces) }] : [],
    );
  let room = OUTPUT_BYTES - MARGIN_BYTES - (followsLoad ? FRAMEWORK_BYTES + countBytes(printedFirst) : 0);

  // The plain command repeats the always-on rules, which is worth it only while all of it is small.
  const [whole, ...further] = listNeeded({ paths });
  if (whole && further.length === 0 && whole.bytes <= room && !short)
    return { requests: [whole.request], leavesMore: false };

  const needed = [...listNeeded({ paths, skipAlwaysOn: true, short }), ...listNeeded({ paths: [], short })];
  const fitting = needed.filter(({ bytes }, index) => (room -= bytes) >= 0 && !(short && (followsLoad || index > 0)));
  return { requests: fitting.map(({ request }) => request), leavesMore: fitting.length < needed.length };
}
