import type { Reply } from '../hosts/adapter.ts';
import type { HookContext } from '../hook/context.ts';
import { nameChange, type Change } from '../stages/change.ts';
import { findLeftChange } from '../stages/hand-over.ts';
import { chooseLane, findNextStage } from '../stages/missing-stages.ts';
import { readOpenChange } from '../stages/open-change.ts';
import { hasLoaded } from './loaded.ts';
import { quoteWord, spellPaqad } from './paqad-command.ts';
import { describeRequest, saveRequest } from './request.ts';

/** Leaves room in 1 kB for a short answer from the inbox. */
const CONTEXT_BYTES = 800;
const NAME_LENGTH = 60;

/** What an agent is told as a turn, or a subagent, begins. Sentences come in order of need, and what does not fit goes. */
export function briefAgent(context: HookContext): Reply {
  const { event, session } = context;
  const paqad = spellPaqad(event.host);
  // Gemini CLI sends paqad's own words at the end of a turn back as a prompt.
  const isRequest = event.kind === 'prompt' && event.typed && !/^paqad\b/.test(event.text);
  const request = isRequest ? describeRequest(event.text) : undefined;
  if (request) saveRequest(session.key, request);
  const ticket = request?.ticket;
  const sentences = [
    !hasLoaded(session.key, event.subagent?.id) &&
      `Before your first edit, run \`${paqad} load\` and follow what it prints. Questions need no loading.`,
    describeChange(context, paqad),
    ticket &&
      `The prompt names ${ticket}: read that ticket before you plan, and add \`--issue ${quoteWord(ticket)}\` to planning.`,
  ];
  const fit = (text: string, sentence: string | false | undefined): string =>
    sentence && Buffer.byteLength(`paqad:${text} ${sentence}`) <= CONTEXT_BYTES ? `${text} ${sentence}` : text;
  const text = sentences.reduce(fit, '');
  return text ? { context: `paqad:${text}` } : {};
}

function describeChange(
  { project: { root, settings }, session, event }: HookContext,
  paqad: string,
): string | undefined {
  const name = (change: Change): string => JSON.stringify(nameChange(change).slice(0, NAME_LENGTH));
  const open = readOpenChange(root, session.key);
  if (open) {
    const next = findNextStage(open, settings);
    const state = `Open change: ${name(open)} (${chooseLane(open, settings)} lane). ${next ? `Next stage: ${next}.` : 'No stage is missing.'}`;
    return `${state} For separate work, record planning with a new --title.`;
  }
  const left = event.subagent ? undefined : findLeftChange(root);
  if (!left) return undefined;
  const command = `${paqad} stage start ${findNextStage(left, settings) ?? 'development'} --change ${quoteWord(left.id)}`;
  return `An earlier session left ${name(left)} open. Only if you are asked to go on with it, run \`${command}\`.`;
}
