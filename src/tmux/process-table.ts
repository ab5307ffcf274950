import { readlink } from 'node:fs/promises';
import { execa } from 'execa';

const TIMEOUT_MS = 2000;

export type ProcessRow = {
  readonly pid: number;
  readonly parent: number;
  /** Such as `/dev/pts/3`. Absent for a process with no terminal. */
  readonly terminal?: string;
  /** It is in the job that gets its terminal's keys. */
  readonly inFront: boolean;
  readonly name: string;
  readonly words: readonly string[];
};

/** Every process of the machine, by id. */
export async function readProcessTable(): Promise<ReadonlyMap<number, ProcessRow>> {
  const columns = ['pid', 'ppid', 'pgid', 'tpgid', 'tty', 'ucomm', 'args'].flatMap((name) => ['-o', `${name}=`]);
  const { stdout } = await execa('ps', ['-A', '-ww', ...columns], { timeout: TIMEOUT_MS });
  const rows = stdout.split('\n').map((text): ProcessRow => {
    const [pid, parent, group, frontGroup, tty = '?', name = '', ...words] = text.trim().split(/\s+/);
    const terminal = tty.startsWith('?') ? undefined : `/dev/${tty}`;
    return { pid: Number(pid), parent: Number(parent), terminal, inFront: group === frontGroup, name, words };
  });
  return new Map(rows.map((row) => [row.pid, row]));
}

/** The process, its parent, and so on. */
export function listAncestry(table: ReadonlyMap<number, ProcessRow>, pid: number): number[] {
  const ancestry = new Set([pid]);
  for (const member of ancestry) ancestry.add(table.get(member)?.parent ?? member);
  return [...ancestry];
}

/** Nothing for a process that has ended or is another user's. */
export async function readWorkingFolder(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') return readlink(`/proc/${pid}/cwd`).catch(() => undefined);
  const lookup = await execa('lsof', ['-a', '-p', `${pid}`, '-d', 'cwd', '-Fn'], {
    timeout: TIMEOUT_MS,
    reject: false,
  });
  return lookup.failed ? undefined : /^n(.+)/m.exec(lookup.stdout)?.[1];
}
