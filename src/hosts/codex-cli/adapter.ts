import type { HostAdapter, HostProcess } from '../adapter.ts';
import { findParentProcess } from '../parent-process.ts';
import { readEvent } from './read-event.ts';
import { codexTranscript } from './transcript.ts';
import { carriesContext, carriesNotice, writeReply } from './write-reply.ts';

export const codexCli: HostAdapter = {
  label: 'codex',
  readEvent,
  writeReply,
  carriesContext,
  carriesNotice,
  findProcess,
  identifyShell: ({ CODEX_SESSION_ID: sessionId }) => (sessionId ? { sessionId } : undefined),
  // A request does not say why Codex asks, and the usual cause is to escalate.
  mayLeaveSandbox: ({ kind }) => kind === 'permission',
  transcript: codexTranscript,
  hidesPromptWhileHeld: (event) =>
    event.kind === 'permission' || (event.kind === 'before-tool' && event.call.kind === 'question'),
  canForcePrompt: false,
  runsDuplicates: true,
  answersQuestionsOn: 'before-tool',
  runsOnWhileHeld: true,
};

/** The TUI's default is the shared daemon, so that is assumed where the command line cannot be read. */
function findProcess(): HostProcess {
  const { pid, args } = findParentProcess();
  return { pid, shared: args?.includes('app-server') ?? true };
}
