import { lstatSync } from 'node:fs';
import { pathInside } from '../project/checkout.ts';
import type { SourceRange } from '../shell/analysis.ts';
import { unlessUnreadable } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import type { Place } from './places.ts';

const PENDING_PACKET = /[\\/]\.paqad[\\/]decisions[\\/]pending[\\/][^\\/.][^\\/]*\.json$/;

/** Something in a call that only a person may allow. */
export type Breach = {
  readonly reason: string;
  readonly range?: SourceRange;
  /** The protected files or folders that an approval of the call lets it change. Absolute. */
  readonly paths?: readonly string[];
};

export function describeChange(root: string, { path, holds }: Place, range?: SourceRange, verb = 'changes'): Breach {
  return { reason: `This ${verb} ${pathInside(root, path) || path}: ${holds}.`, range, paths: [path] };
}

/** A new packet can only pause the agent. */
export function isNewPacket({ path }: Place): boolean {
  return PENDING_PACKET.test(path) && unlessUnreadable(() => !lstatSync(path, { throwIfNoEntry: false })) === true;
}

/** Exists while a call that a person was asked about is on its way. */
export function askedCallPath(sessionKey: string, fingerprint: string): string {
  return sessionStatePath(sessionKey, 'protected-calls', fileSafe(fingerprint));
}
