import type { HostId } from './event.ts';
import { findParentProcess } from './parent-process.ts';

/** False in a hook of a print-mode run, where nobody can reply. A command line can be read only on Linux. */
export function isAttended(host: HostId): boolean {
  if (host === 'claude-code') return process.env.CLAUDE_CODE_SESSION_ATTENDED !== '0';
  const printOption = host === 'codex-cli' ? /^e(?:xec)?$/ : /^(?:-p|--prompt)(?:=|$)/;
  return !findParentProcess().args?.some((arg) => printOption.test(arg));
}
