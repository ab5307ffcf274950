import type { HostAdapter } from '../adapter.ts';
import { findParentProcess } from '../parent-process.ts';
import { readEvent } from './read-event.ts';
import { claudeTranscript } from './transcript.ts';
import { carriesContext, carriesNotice, writeReply } from './write-reply.ts';

export const claudeCode: HostAdapter = {
  label: 'claude',
  readEvent,
  writeReply,
  carriesContext,
  carriesNotice,
  findProcess: (env) => ({
    pid: /^[1-9]\d*$/.test(env.CLAUDE_PID ?? '') ? Number(env.CLAUDE_PID) : findParentProcess().pid,
  }),
  identifyShell: ({ CLAUDE_CODE_SESSION_ID: sessionId }) => (sessionId ? { sessionId } : undefined),
  mayLeaveSandbox: ({ call }) => call.kind === 'shell' && call.unsandboxed === true,
  transcript: claudeTranscript,
  // The payload does not say whether a subagent runs in the background, and interactively they do.
  hidesPromptWhileHeld: (event) => event.kind === 'permission' && event.subagent !== undefined,
  canForcePrompt: true,
  answersQuestionsOn: 'permission',
  runsOnWhileHeld: false,
};
