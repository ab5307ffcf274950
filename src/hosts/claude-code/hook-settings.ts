import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { HookSettings } from '../hook-settings.ts';
import { WAKE_OPTION, WAKE_TIMEOUT_SECS } from './wake.ts';

const EDIT_TOOLS = { none: '', documents: ', Edit, Write', source: ', Edit, Write, NotebookEdit' };

export const claudeHookSettings: HookSettings = {
  title: 'Claude Code',
  program: 'claude',
  // An unknown event opens a warning at startup, and before 2.1.101 voids the whole file.
  registrations: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', holds: true },
    { event: 'PermissionRequest', holds: true, since: '2.0.45' },
    { event: 'PostToolUse' },
    { event: 'PostToolUseFailure', since: '2.1.119' },
    { event: 'PostToolBatch', since: '2.1.145' },
    { event: 'Notification' },
    { event: 'Stop', holds: true },
    { event: `Stop ${WAKE_OPTION}`, timeoutSecs: WAKE_TIMEOUT_SECS, extras: { asyncRewake: true }, since: '2.1.358' },
    { event: 'Interrupt', timeoutSecs: 5, since: '2.1.358' },
    { event: 'SubagentStart', since: '2.0.45' },
    { event: 'SubagentStop' },
    { event: 'PreCompact' },
    { event: 'SessionEnd', timeoutSecs: 5 },
  ],
  assumedVersion: '2.1.145',
  userFile: () => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
  projectFiles: ['.claude/settings.json', '.claude/settings.local.json'],
  attribution: {
    key: 'attribution',
    olderKey: 'includeCoAuthoredBy',
    stripped: { commit: '', pr: '', sessionUrl: false },
  },
  writeHelper: ({ name, description, instructions, edits }, signature) => ({
    path: `agents/${name}.md`,
    content: `---
name: ${name}
description: ${JSON.stringify(description)}
model: inherit
tools: Read, Grep, Glob, Bash${EDIT_TOOLS[edits]}
---
<!-- ${signature} -->

${instructions}`,
  }),
  writeHandler: (command, timeout, statusMessage) => ({
    type: 'command',
    command,
    timeout,
    ...(statusMessage && { statusMessage }),
  }),
  findOffSwitch: (settings) => (settings.disableAllHooks === true ? 'disableAllHooks' : undefined),
  rejects: ['comments'],
  reloadsHooks: true,
  trustsByPosition: false,
};
