import { listFolder } from '../state/files.ts';
import { UnreadableRecordError } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { joinPath } from '../state/join-path.ts';

export const DECISIONS_FOLDER = '.paqad/decisions';

export type Shelf = 'pending' | 'resolved';

/** A packet's id is its file's name. Nothing inside a packet is ever used as a path. */
export function listPacketIds(root: string, shelf: Shelf): string[] {
  const folder = shelfPath(root, shelf);
  try {
    return listFolder(folder)
      .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
      .sort()
      .map((name) => name.slice(0, -'.json'.length));
  } catch (error) {
    throw new UnreadableRecordError(`${folder} cannot be listed: ${errorMessage(error)}. Ask the user to repair it.`);
  }
}

export function shelfPath(root: string, shelf: Shelf): string {
  return joinPath(root, DECISIONS_FOLDER, shelf);
}

export function packetPath(root: string, shelf: Shelf, id: string): string {
  return joinPath(root, relativePacketPath(shelf, id));
}

export function relativePacketPath(shelf: Shelf, id: string): string {
  if (!/^[^./\0][^/\0]*$/.test(id) || (process.platform === 'win32' && id.includes('\\'))) {
    throw new Error(`"${id}" is not a decision's id. \`paqad decision list\` shows the ids.`);
  }
  return `${DECISIONS_FOLDER}/${shelf}/${id}.json`;
}
