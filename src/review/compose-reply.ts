import { plural } from '../text/format.ts';
import { composeSendBack, cutMiddle } from '../verify/describe.ts';
import type { Verdict } from '../verify/verdict.ts';
import { nameSpot, type ReviewComment } from './comments.ts';

const LONGEST_QUOTE = 200;

/** One message. The person's own words come first, since a host may cut a long one short. Empty when there is nothing to say. */
export function composeReply(verdict: Verdict, comments: readonly ReviewComment[], words: string): string {
  const parts = [
    words && `The user sends this turn back: ${words}`,
    comments.length > 0 &&
      `The user reviewed the changes in ${verdict.root} and left ${plural(comments.length, 'comment')}. ` +
        'Address each. Where a line has moved since, go by the quoted text.',
    ...comments.toSorted(compareSpots).map(describeComment),
    composeSendBack(verdict),
  ];
  return parts.filter(Boolean).join('\n\n');
}

function describeComment(comment: ReviewComment, index: number): string {
  const quoted = comment.quote && `> ${cutMiddle(comment.quote.text.trim(), LONGEST_QUOTE).replaceAll('\n', ' ')}`;
  return [`${index + 1}. ${nameSpot(comment)}`, quoted, comment.text].filter(Boolean).join('\n');
}

function compareSpots(first: ReviewComment, second: ReviewComment): number {
  return first.path.localeCompare(second.path) || (first.quote?.number ?? 0) - (second.quote?.number ?? 0);
}
