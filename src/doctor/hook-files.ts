import { join } from 'node:path';
import { findNodeAtLocation, getNodeValue, stripComments } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import type { HostId } from '../hosts/event.ts';
import { asFields, type Fields } from '../hosts/payload.ts';
import { realPath, type Checkout } from '../project/checkout.ts';
import { HOOK_SETTINGS } from '../setup/hook-table.ts';
import { findHandlers } from '../setup/merge-hooks.ts';
import { parseSettings } from '../setup/settings-file.ts';
import { ignoreMissing } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';

/** One of paqad's entries in a host's settings. */
export type HookEntry = {
  readonly event: string;
  readonly options: string;
  readonly command: string;
  readonly name?: string;
  readonly timeout?: number;
  readonly seesEveryTool: boolean;
};

export type HookFile = {
  readonly path: string;
  readonly level: 'user' | 'project';
  readonly settings: Fields;
  readonly entries: readonly HookEntry[];
  /** Why the host gets no hooks from it. */
  readonly fault?: string;
};

/** The settings files that a host reads in this checkout, lowest precedence first. The user's is always there. */
export function readHookFiles(host: HostId, { root }: Checkout): HookFile[] {
  const userFile = HOOK_SETTINGS[host].userFile();
  const projectFiles = HOOK_SETTINGS[host].projectFiles
    .map((name) => join(root, name))
    .filter((path) => realPath(path) !== realPath(userFile));
  return [readHookFile(host, userFile, 'user'), ...projectFiles.map((path) => readHookFile(host, path, 'project'))];
}

function readHookFile(host: HostId, path: string, level: HookFile['level']): HookFile {
  try {
    const saved = ignoreMissing(() => readFileSync(path, 'utf8')) ?? '';
    const text = saved.replace(/^\uFEFF/, '').trim() ? saved.replace(/^\uFEFF/, '') : '{}';
    const has = { comments: stripComments(text) !== text, 'a byte order mark': saved.startsWith('\uFEFF') };
    const rejected = HOOK_SETTINGS[host].rejects.find((fault) => has[fault]);
    if (rejected) throw new Error(`it has ${rejected}`);
    const entries = findHandlers(text, host).map(({ event, options, node, group }) => {
      const { command, name, timeout } = getNodeValue(node) as HookEntry;
      const seesEveryTool = ['', '*'].includes(findNodeAtLocation(group, ['matcher'])?.value ?? '');
      return { event, options, command, name, timeout, seesEveryTool };
    });
    return { path, level, settings: asFields(getNodeValue(parseSettings(text))), entries };
  } catch (error) {
    return { path, level, settings: {}, entries: [], fault: errorMessage(error) };
  }
}
