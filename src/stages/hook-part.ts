import { findPaqadRuns } from '../entry/paqad-command.ts';
import { briefAgent } from '../entry/prompt-context.ts';
import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { Reply } from '../hosts/adapter.ts';
import { keepsEvidence } from '../project/project.ts';
import { followTranscript, skipHistory, takeApprovedPlan } from './follow-transcript.ts';
import { followProcess, leaveChange, withdrawOffer } from './hand-over.ts';
import { expectWrites, forgetExpectations, recordLandedWrites } from './landed-edits.ts';
import { recordApprovedPlan, recordHelper } from './record-events.ts';
import { stageGate } from './stage-gate.ts';

export const stagesPart: HookPart = { observe, gates: [stageGate], beforeRun: expectWrites };

/** The agent is briefed last, so that it hears of what this very event brought to light. */
async function observe(context: HookContext): Promise<Reply | undefined> {
  const { event, project } = context;
  await recordEvent(context);
  const beginsWork = event.kind === 'prompt' || event.kind === 'subagent-start';
  return beginsWork && project.enforcement === 'full' ? briefAgent(context) : undefined;
}

async function recordEvent(context: HookContext): Promise<void> {
  const { event, facts, project, session } = context;
  if (event.kind === 'after-tool' && facts) await recordLandedWrites({ ...context, event }, facts);
  if (!keepsEvidence(project)) return;
  switch (event.kind) {
    case 'session-start':
    case 'prompt':
      followProcess(session, event.kind === 'session-start' && event.source === 'clear');
      withdrawOffer(session);
      skipHistory(context);
      // An interrupted turn had no end at which its markers were read.
      followTranscript(context);
      if (event.kind === 'prompt') recordApprovedPlan(context, { text: takeApprovedPlan(context, event.text) });
      return;
    case 'before-tool':
      // Markers that came before a command belong to the change that was open before it.
      return findPaqadRuns(facts?.shell).length > 0 ? followTranscript(context) : undefined;
    case 'after-tool':
      if (event.approvedPlan) recordApprovedPlan(context, event.approvedPlan);
      return facts?.writes.length === 0 ? followTranscript(context) : undefined;
    case 'turn-end':
      return followTranscript(context, event.message);
    case 'subagent-start':
      skipHistory(context);
      return recordHelper({ ...context, event });
    case 'subagent-stop':
      followTranscript(context, event.message);
      return recordHelper({ ...context, event });
    case 'session-end':
      forgetExpectations(session.key);
      return leaveChange(session);
    default:
  }
}
