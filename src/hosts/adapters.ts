import type { HostAdapter } from './adapter.ts';
import { claudeCode } from './claude-code/adapter.ts';
import { codexCli } from './codex-cli/adapter.ts';
import type { HostId } from './event.ts';
import { geminiCli } from './gemini-cli/adapter.ts';

export const ADAPTERS: Readonly<Record<HostId, HostAdapter>> = {
  'claude-code': claudeCode,
  'codex-cli': codexCli,
  'gemini-cli': geminiCli,
};
