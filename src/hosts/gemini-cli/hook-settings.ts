import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { HookSettings } from '../hook-settings.ts';

export const geminiHookSettings: HookSettings = {
  title: 'Gemini CLI',
  program: 'gemini',
  registrations: [
    { event: 'SessionStart' },
    { event: 'BeforeAgent' },
    { event: 'BeforeTool', holds: true },
    { event: 'AfterTool' },
    { event: 'Notification' },
    { event: 'AfterAgent', holds: true },
    { event: 'SessionEnd', timeoutSecs: 5 },
  ],
  // The variable stands in for the home folder, not for `.gemini`.
  userFile: () => resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini/settings.json'),
  projectFiles: ['.gemini/settings.json'],
  // A policy, because listing shell commands under `tools.allowed` in the settings denies all the others.
  writeAllowRules: (commands, signature) => ({
    path: 'policies/paqad.toml',
    content: `# ${signature}
[[rule]]
toolName = "run_shell_command"
commandPrefix = ${JSON.stringify(commands, undefined, 2)}
decision = "allow"
priority = 100
`,
  }),
  // Gemini has no status message, but shows a running hook's name.
  writeHandler: (command, timeoutSecs, waitMessage) => ({
    name: waitMessage ?? 'paqad',
    type: 'command',
    command,
    timeout: timeoutSecs * 1000,
  }),
  findOffSwitch: ({ hooksConfig }) =>
    (hooksConfig as { enabled?: unknown } | null | undefined)?.enabled === false ? 'hooksConfig.enabled' : undefined,
  rejects: [],
  reloadsHooks: false,
  trustsByPosition: false,
  nextStep: 'Gemini runs no hooks in a folder that you have not trusted.',
};
