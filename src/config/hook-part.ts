import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { appendToLedger } from '../ledger/ledger.ts';
import { listVariables } from './sources.ts';

const SHOWN_PROBLEMS = 5;

export const configPart: HookPart = {
  observe(context) {
    if (context.event.kind === 'turn-end') recordDisabledTurn(context);
    return context.event.kind === 'session-start' ? warnOfIgnoredSettings(context) : undefined;
  },
};

function recordDisabledTurn({ project, session }: HookContext): void {
  if (!project.onboarded || project.enforcement !== 'off') return;
  const source = project.origins.paqad_enable?.place;
  const entry = { type: 'disabled-turn', summary: `A turn ended while paqad was off (${source})`, source };
  appendToLedger(project.root, entry, session);
}

async function warnOfIgnoredSettings(context: HookContext): Promise<void> {
  const variables = context.session.sharedProcess ? listVariables(process.env) : [];
  if (variables.length > 0) {
    context.warnOnce(
      `paqad ignores ${variables.join(', ')} here, because Codex's shared daemon passes one window's variables to all the others. Start this window with \`codex --no-daemon\`, or use \`paqad disable\` or .paqad/.config.`,
    );
  }
  if (context.project.problems.length === 0) return;
  const problems = (await import('./list-problems.ts')).listProblems(context.project).map(({ message }) => message);
  if (problems.length === 0) return;
  const hidden = problems.length - SHOWN_PROBLEMS;
  const more = hidden > 0 ? [`And ${hidden} more: run \`paqad config effective\`.`] : [];
  context.warnOnce(['paqad settings:', ...problems.slice(0, SHOWN_PROBLEMS), ...more].join('\n'));
}
