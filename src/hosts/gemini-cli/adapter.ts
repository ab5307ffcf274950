import type { HostAdapter } from '../adapter.ts';
import { findParentProcess } from '../parent-process.ts';
import { readEvent } from './read-event.ts';
import { geminiTranscript } from './transcript.ts';
import { wasCancelled } from './was-cancelled.ts';
import { carriesContext, carriesNotice, writeReply } from './write-reply.ts';

export const geminiCli: HostAdapter = {
  label: 'gemini',
  readEvent,
  writeReply,
  carriesContext,
  carriesNotice,
  wasCancelled,
  findProcess: () => ({ pid: findParentProcess().pid }),
  identifyShell: (env) => (env.GEMINI_CLI ? {} : undefined),
  mayLeaveSandbox: () => false,
  transcript: geminiTranscript,
  hidesPromptWhileHeld: (event) => event.kind === 'before-tool' && event.call.kind === 'question',
  // Under `-p`, which a hook cannot detect, a forced prompt makes the CLI exit in the middle of its turn.
  canForcePrompt: false,
  answersQuestionsOn: 'before-tool',
  runsOnWhileHeld: false,
};
