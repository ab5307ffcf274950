import { findCheckout } from '../project/checkout.ts';
import { readWorkingFolder, type ProcessRow } from './process-table.ts';

/** Such a Codex has no session in the daemon. Its hooks name their own process. */
const WITHOUT_DAEMON = new Set(['app-server', 'exec', 'mcp-server', '--no-daemon']);

export function isCodexServer({ words }: ProcessRow): boolean {
  return words.includes('app-server');
}

/** The Codex window that a session of the shared daemon runs in, when only one can be it. Throws otherwise. */
export async function findCodexWindow(table: ReadonlyMap<number, ProcessRow>, root: string): Promise<ProcessRow> {
  const windows = [...table.values()].filter(
    ({ name, terminal, words }) => name === 'codex' && terminal && !words.some((word) => WITHOUT_DAEMON.has(word)),
  );
  const folders = await Promise.all(windows.map(({ pid }) => readWorkingFolder(pid)));
  const [only, ...rivals] = windows.filter((window, index) => {
    const folder = folders[index];
    return folder !== undefined && (worksElsewhere(window) || findCheckout(folder).root === root);
  });
  if (only && rivals.length === 0 && !worksElsewhere(only)) return only;
  const count = rivals.length > 0 ? 'several Codex windows could be it' : 'no Codex window was started in its folder';
  throw new Error(`Codex's shared daemon does not say, and ${count}. \`codex --no-daemon\` avoids this.`);
}

function worksElsewhere({ words }: ProcessRow): boolean {
  return words.some((word) => /^(?:-C|--cd\b)/.test(word));
}
