import { readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { SessionRef } from '../../sessions/session-ref.ts';
import { ignoreMissing, statIfExists } from '../../state/files.ts';
import { readLines } from '../../state/json-lines.ts';
import { asFields, asText, type Fields } from '../payload.ts';
import type { Sandbox } from '../sandbox.ts';
import { parseRow } from '../transcript.ts';

/** Each turn's permissions are in the transcript, in the form that `codex sandbox` takes. */
export function findCodexSandbox({ transcriptPath, pid, root }: SessionRef): Sandbox | undefined {
  const turn = transcriptPath === undefined ? {} : readLatestTurn(transcriptPath);
  const permissionProfile = asFields(turn.permission_profile);
  if (permissionProfile.type === undefined) return { fault: "Codex's transcript does not say which sandbox it uses" };
  // `external` means that Codex itself, and so this hook, is inside someone else's sandbox.
  if (permissionProfile.type === 'disabled' || permissionProfile.type === 'external') return undefined;
  if (process.platform === 'win32') return { fault: "paqad cannot enter Codex's sandbox on Windows" };
  const state = { permissionProfile, sandboxCwd: pathToFileURL(asText(turn.cwd) ?? root).href };
  return { launcher: [findProgram(pid), 'sandbox', '--sandbox-state-json', JSON.stringify(state), '--'] };
}

export function isInCodexSandbox({ CODEX_SANDBOX, CODEX_SANDBOX_NETWORK_DISABLED }: NodeJS.ProcessEnv): boolean {
  return process.platform !== 'win32' && Boolean(CODEX_SANDBOX || CODEX_SANDBOX_NETWORK_DISABLED);
}

function readLatestTurn(transcriptPath: string): Fields {
  let turn: Fields = {};
  readLines(transcriptPath, 0, (line) => {
    const row = line.includes('"turn_context"') ? parseRow(line) : {};
    if (row.type === 'turn_context') turn = asFields(row.payload);
  });
  return turn;
}

/** The running Codex need not be on PATH, as under npx or in an editor. */
function findProgram(pid: number | undefined): string {
  const path = pid && process.platform === 'linux' && ignoreMissing(() => readlinkSync(`/proc/${pid}/exe`));
  return path && basename(path).startsWith('codex') && statIfExists(path) ? path : 'codex';
}
