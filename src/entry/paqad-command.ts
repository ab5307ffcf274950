import { delimiter, join } from 'node:path';
import type { HostId } from '../hosts/event.ts';
import { binPath, launcherPath } from '../setup/self.ts';
import type { Invocation, ShellAnalysis } from '../shell/analysis.ts';
import { statIfExists } from '../state/files.ts';
import { STATE_FOLDER } from '../state/paths.ts';

/** How an agent on this host has to type `paqad` for a command to run as printed. */
export function spellPaqad(host?: HostId): string {
  const isOnPath = (process.env.PATH ?? '').split(delimiter).some((folder) => statIfExists(join(folder, 'paqad')));
  // Codex runs commands in a login shell, whose profile may reset PATH.
  if (isOnPath && host !== 'codex-cli') return 'paqad';
  if (!statIfExists(launcherPath())) return quoteWord(binPath());
  return process.platform === 'win32' ? quoteWord(launcherPath()) : `~/${STATE_FOLDER}/bin/paqad`;
}

/** The runs of paqad in a command, however it is spelled. `args` then starts at the subcommand. */
export function findPaqadRuns(shell: ShellAnalysis | undefined): Invocation[] {
  const isPaqad = (name = ''): boolean => /(?:^|[\\/])paqad(?:\.cjs|\.cmd)?$/.test(name);
  return (shell?.invocations ?? []).flatMap((run) => {
    if (isPaqad(run.program)) return [run];
    const [script = '', ...args] = run.args;
    return run.program === 'node' && isPaqad(script) ? [{ ...run, path: script, args }] : [];
  });
}

export function quoteWord(word: string): string {
  return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
