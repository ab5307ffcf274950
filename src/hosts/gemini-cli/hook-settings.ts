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
  projectFile: '.gemini/settings.json',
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
