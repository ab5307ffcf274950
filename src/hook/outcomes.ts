import { quoteWord, spellPaqad } from '../entry/paqad-command.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import { queueMessage } from '../sessions/inbox.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import type { Waiver } from '../waivers/waiver.ts';
import type { CallContext } from './context.ts';
import { summarizeForJournal } from './journal-event.ts';
import { refuse } from './refusals.ts';

const NEEDS_PERSON =
  'This needs the approval of the user, who can give it in the paqad dashboard (`paqad tui`). Ask them, then try again. Do not work around it.';
const NEEDS_OTHER_WAY =
  'This project does not let an agent do that. Find a way that avoids it, or ask the user to do it.';

/** True when no answer from a person could let the call through as it is. */
export function mustRefuse(context: CallContext, outcomes: readonly Outcome[]): boolean {
  return outcomes.some((outcome) => outcome.kind === 'refuse' || isFinalBlock(context, outcome));
}

/** One refusal that lists every unmet condition. */
export async function refuseOutcomes(context: CallContext, outcomes: readonly Outcome[]): Promise<Reply> {
  const unmet = outcomes.filter(
    (outcome) => outcome.kind === 'refuse' || (outcome.kind === 'ask' && outcome.card !== 'step'),
  );
  const { describeWaiver } = await import('../waivers/apply.ts');
  for (const outcome of unmet) journalOutcome(context, outcome, describeWaiver(context, outcome));
  const guards = unmet.filter((outcome) => outcome.kind === 'ask' && outcome.card !== 'decision');
  const advice = guards.some((outcome) => isFinalBlock(context, outcome)) ? NEEDS_OTHER_WAY : NEEDS_PERSON;
  const reasons =
    unmet.length === 1
      ? unmet.map(({ reason }) => reason)
      : unmet.map(({ reason }, index) => `${index + 1}. ${reason}`);
  const heading = unmet.length === 1 ? 'paqad: ' : 'paqad refused this call. Each of these has to be met first:\n';
  return refuse(
    heading + [...reasons, ...composeRemedy(context, unmet), ...(guards.length > 0 ? [advice] : [])].join('\n'),
  );
}

/** Warnings stop nothing, but reach the agent and the feed. */
export function reportWarnings(context: CallContext, outcomes: readonly Outcome[]): Reply {
  const warnings = outcomes.filter(({ kind }) => kind === 'warn');
  if (warnings.length === 0) return {};
  for (const outcome of warnings) journalOutcome(context, outcome);
  const text = `paqad warns: ${warnings.map(({ reason }) => reason).join('\n')}`;
  if (context.adapter.carriesContext(context.event)) return { context: text };
  queueMessage(context.session.key, text);
  return {};
}

/** One line, so that clearing every condition costs the agent one call. */
function composeRemedy({ event, project }: CallContext, unmet: readonly Outcome[]): string[] {
  const commands = unmet.flatMap(({ clearWith = [], root = project.root }) =>
    clearWith.map((args) => (root === project.root ? args : `${args} --project-root ${quoteWord(root)}`)),
  );
  if (commands.length === 0) return [];
  const paqad = spellPaqad(event.host);
  return ['Run this, then try again:', [...new Set(commands)].map((args) => `${paqad} ${args}`).join(' && ')];
}

function isFinalBlock({ project }: CallContext, outcome: Outcome): boolean {
  return outcome.kind === 'ask' && outcome.card === 'block' && !project.settings.waivers;
}

function journalOutcome(context: CallContext, { kind, gate, reason, details = [] }: Outcome, waiver?: Waiver): void {
  const { call } = context.event;
  context.record({
    type: 'outcome',
    outcome: kind === 'warn' ? kind : 'refuse',
    gate,
    waiver,
    summary: summarizeForJournal(call, context),
    input: call.kind === 'shell' ? maskedExcerpt(call.command, MESSAGE_LENGTH) : undefined,
    reason: maskedExcerpt([reason, ...details].join('\n'), MESSAGE_LENGTH),
  });
}
