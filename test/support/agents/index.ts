export { openAgent, openAgentInPane, runAgent, startAgent, type AgentOptions } from './agent.ts';
export type { ScriptedModel } from './model.ts';
export { findCli, installPinnedClis } from './pinned-clis.ts';
export { delegate, say, type Step } from './steps.ts';
