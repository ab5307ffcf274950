import { fingerprintCall } from '../hosts/describe-call.ts';
import { removeFile, replaceFile, statIfExists } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import type { CallContext } from './context.ts';

/** A forced prompt comes straight back as a permission request, which must not become a second card. */
export function markHandedBack(context: CallContext): void {
  replaceFile(markerPath(context), '');
}

export function takeHandedBack(context: CallContext): boolean {
  const path = markerPath(context);
  if (!statIfExists(path)) return false;
  removeFile(path);
  return true;
}

function markerPath({ session, event }: CallContext): string {
  return sessionStatePath(session.key, 'handed-back', fileSafe(fingerprintCall(event.call)));
}
