import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { execa } from 'execa';
import { HOST_IDS, type HostId } from '../hosts/event.ts';
import { HOOK_SETTINGS } from './hook-table.ts';

const QUICK_QUERY = { reject: false, stdin: 'ignore', timeout: 10_000 } as const;

/** The hosts whose program is on `PATH`, or whose settings folder exists: editors bring their own copy of a program. */
export function findHosts(): HostId[] {
  return HOST_IDS.filter(
    (host) => findProgram(host) !== undefined || existsSync(dirname(HOOK_SETTINGS[host].userFile())),
  );
}

export async function readHostVersion(host: HostId): Promise<string | undefined> {
  const program = findProgram(host);
  if (!program) return undefined;
  const { stdout, failed } = await execa(program, ['--version'], { ...QUICK_QUERY, cwd: homedir() });
  return failed ? undefined : /\d+\.\d+\.\d+/.exec(stdout)?.[0];
}

/** The process ids of this user's running copies of a host. Nothing where there is no `ps` to ask. */
export async function findRunning(host: HostId): Promise<number[] | undefined> {
  if (!process.getuid) return undefined;
  const { stdout, failed } = await execa(
    'ps',
    ['-ww', '-U', `${process.getuid()}`, '-o', 'pid=,ppid=,args='],
    QUICK_QUERY,
  );
  if (failed) return undefined;
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  const running = rows.filter(([, , ...args]) => nameProgram(args) === HOOK_SETTINGS[host].program);
  // Codex and Gemini each start through a wrapper of the same name.
  return running.filter(([, parent]) => !running.some(([pid]) => pid === parent)).map(([pid]) => Number(pid));
}

function nameProgram([program = '', ...args]: readonly string[]): string {
  const script = basename(program) === 'node' ? args.find((arg) => !arg.startsWith('-')) : program;
  return basename(script ?? '', '.js');
}

function findProgram(host: HostId): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = process.env.PATH?.split(delimiter).filter((folder) => isAbsolute(folder)) ?? [];
  return folders
    .flatMap((folder) => endings.map((ending) => join(folder, HOOK_SETTINGS[host].program + ending)))
    .find((path) => existsSync(path));
}
