import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { HookSettings } from '../hook-settings.ts';

/** Codex asks for a new review whenever a handler changes, so change these only with good reason. */
export const codexHookSettings: HookSettings = {
  title: 'Codex CLI',
  program: 'codex',
  registrations: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', holds: true },
    { event: 'PermissionRequest', holds: true },
    { event: 'PostToolUse' },
    { event: 'Stop', holds: true },
    { event: 'Interrupt', timeoutSecs: 3 },
    { event: 'SubagentStart' },
    { event: 'SubagentStop' },
    { event: 'PreCompact' },
    { event: 'SessionEnd', timeoutSecs: 3 },
  ],
  userFile: () => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
  projectFiles: ['.codex/hooks.json'],
  writeHelper: ({ name, description, instructions }, signature) => ({
    path: `agents/${name}.toml`,
    content: `# ${signature}
name = "${name}"
description = ${JSON.stringify(description)}
developer_instructions = '''
${instructions}'''
`,
  }),
  writeHandler: (command, timeout, statusMessage) => ({
    type: 'command',
    command,
    timeout,
    ...(statusMessage && { statusMessage }),
  }),
  rejects: ['comments', 'a byte order mark'],
  reloadsHooks: false,
  trustsByPosition: true,
  nextStep: 'Start `codex` and trust the hooks at "Hooks need review". Until then Codex skips them without a word.',
};
