import { readText, removeFile, replaceFile } from '../../state/files.ts';
import { statePath } from '../../state/paths.ts';
import { shortHash } from '../../text/short-hash.ts';
import { asFields, type Fields } from '../payload.ts';

const KEY_LENGTH = 100_000;

/**
 * The folder that a patch's relative paths start from. After `cd src && apply_patch`, PreToolUse names `src` but
 * PermissionRequest does not, and the person would approve another file than the one that is written.
 * So the folder is kept from one event to the next.
 */
export function trackPatchFolder(payload: Fields, cwd: string): string {
  const patch = String(asFields(payload.tool_input).command).slice(0, KEY_LENGTH);
  const note = statePath('patch-folders', shortHash(JSON.stringify([payload.session_id, payload.turn_id, patch])));
  if (payload.hook_event_name === 'PermissionRequest') return readText(note) ?? cwd;
  if (payload.hook_event_name === 'PreToolUse' && (payload.workspace_cwd ?? cwd) !== cwd) replaceFile(note, cwd);
  else removeFile(note);
  return cwd;
}
