import { quoteWord } from '../entry/paqad-command.ts';
import { readRequest, type UserRequest } from '../entry/request.ts';
import type { WriteTarget } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext } from '../hook/context.ts';
import type { Project } from '../project/project.ts';
import { joinFirst } from '../text/format.ts';
import { createEmptyChange, hasBegunDevelopment, type Change } from './change.ts';
import { measureCall } from './measure-call.ts';
import { FAST_LANE, fitsFastLane } from './stage.ts';
import { SUGGESTED_NOTE } from './suggested-note.ts';

const LISTED_FILES = 3;
const TITLE_LENGTH = 50;
const LIMITS = `${FAST_LANE.files} source files and ${FAST_LANE.lines} lines`;

/** The commands run as printed, so their notes hold what paqad knows to be true, never a placeholder. */
export function refuseForStages(
  { facts, session }: CallContext,
  { root, settings }: Project,
  writes: readonly WriteTarget[],
  change: Change = createEmptyChange(),
): Outcome {
  const size = measureCall(facts.call, writes);
  const missing = (['planning', 'specification'] as const).filter((stage) => !change.stages[stage].recorded);
  const mayBeFast = !settings.full_lane_default && change.askedLane !== 'full' && !hasBegunDevelopment(change);
  const isSmall = missing.length === 2 && mayBeFast && fitsFastLane(size);
  const hasOutgrown = missing.length === 1 && change.askedLane === 'fast' && !settings.full_lane_default;
  const request = readRequest(session.key);
  const files = joinFirst(size.files, LISTED_FILES);

  const reason = [
    `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not recorded for this change, so ${files} cannot be edited yet.`,
    isSmall && `Up to ${LIMITS} in all, planning in the fast lane is enough; for more, also record specification.`,
    hasOutgrown && `With this edit the change is past the fast lane's ${LIMITS}.`,
    'The user reads each --note: put your own words there where you can say more.',
  ];
  const asked = request?.excerpt ? `the request "${plain(request.excerpt)}"` : 'the request';
  const notes = {
    planning: `${SUGGESTED_NOTE} edit ${plain(files)} to meet ${asked}.`,
    specification: `${SUGGESTED_NOTE} done when ${asked} is met and the checks pass.`,
  };
  const clearWith = (isSmall ? (['planning'] as const) : missing).map((stage) => {
    const flags = stage === 'planning' ? [...(isSmall ? ['--lane fast'] : []), ...nameFrom(request, change)] : [];
    return ['stage end', stage, ...flags, '--note', quoteWord(notes[stage])].join(' ');
  });
  const text = reason.filter(Boolean).join(' ');
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  if (settings.stages_mode !== 'warn') {
    return { kind: 'refuse', gate: 'stages', root, reason: sentence, clearWith, waiverSubject: 'stages' };
  }
  const warning = `The edit of ${files} goes ahead without ${missing.join(' and ')}. Use \`paqad stage end STAGE --note TEXT\` to record that.`;
  return { kind: 'warn', gate: 'stages', root, reason: warning };
}

/** A title would start a new change if this one had a title or edits already. */
function nameFrom(request: UserRequest | undefined, change: Change): string[] {
  if (!request || change.title || hasBegunDevelopment(change)) return [];
  const words = plain(request.excerpt);
  const title = words.length > TITLE_LENGTH ? words.slice(0, TITLE_LENGTH + 1).replace(/\s+\S*$/, '') : words;
  return [
    ...(title ? [`--title ${quoteWord(title)}`] : []),
    ...(request.ticket ? [`--issue ${quoteWord(request.ticket)}`] : []),
  ];
}

/** Without what a shell, or a host's own check of the command line, could take for syntax. */
function plain(text: string): string {
  return text
    .replaceAll("'", '’')
    .replace(/[\p{C}\s"`$\\<>|&;]+/gu, ' ')
    .replace(/^[\s-]+/, '')
    .trim();
}
