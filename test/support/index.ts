export { ask, patch, plan, read, replace, run, tool, write, type Action, type QuestionSpec } from './actions.ts';
export { Dashboard, openDashboard } from './dashboard.ts';
export { isRunning } from './processes.ts';
export type { Project } from './project.ts';
export { FakeSession, startSession } from './sessions/fake-session.ts';
export type { HookReply, PendingReply } from './sessions/hook-reply.ts';
export { Terminal } from './terminal.ts';
export { waitUntil } from './wait-until.ts';
export { BUNDLE, createWorld, paqadCommand, World } from './world.ts';
