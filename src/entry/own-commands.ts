import { delimiter, isAbsolute, join } from 'node:path';
import type { CallContext } from '../hook/context.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import { binPath, launcherPath } from '../setup/self.ts';
import type { Invocation } from '../shell/analysis.ts';
import { statIfExists } from '../state/files.ts';
import { homeFolder } from '../state/paths.ts';

/** These read, or write only under `.paqad/`. */
const HARMLESS = ['load', 'stage', 'rules load', 'decision create', 'decision wait', 'decision list'];
/** This one runs the project's code, so it has to stay in whatever sandbox the agent has. */
const RUNS_CODE = 'checks run';

/** A host's approval covers the whole line, so every command on it has to be one of the agent's own. */
export function permitOwnCommands({
  facts: { call, shell },
  project,
  event,
  adapter,
}: CallContext): string | undefined {
  if (call.kind !== 'shell' || !shell?.plain || shell.invocations.length === 0) return undefined;
  const allowed = adapter.mayLeaveSandbox(event) ? HARMLESS : [...HARMLESS, RUNS_CODE];
  const isOwn = (run: Invocation): boolean =>
    allowed.some((command) => command.split(' ').every((word, index) => run.args[index] === word)) &&
    // Recording for another session would clear that session's gates.
    !run.args.some((word) => /^--session(?:=|$)/.test(word)) &&
    isThisPaqad(run.path, project.root);
  return shell.invocations.every(isOwn) ? "one of the agent's own paqad commands" : undefined;
}

/** Not a program of that name that the repository, or the agent, could have put there. */
function isThisPaqad(written: string, root: string): boolean {
  const path = written === 'paqad' ? findOnPath() : written.replace(/^~(?=\/)/, homeFolder());
  if (path === undefined || !isAbsolute(path) || !statIfExists(path)) return false;
  if ([launcherPath(), binPath()].some((own) => realPath(own) === realPath(path))) return true;
  return written === 'paqad' && [path, realPath(path)].every((each) => pathInside(root, each) === undefined);
}

/** Nothing when a relative folder comes first, since what that holds depends on where the command runs. */
function findOnPath(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = folders.find((folder) => !isAbsolute(folder) || statIfExists(join(folder, 'paqad')));
  return found && isAbsolute(found) ? join(found, 'paqad') : undefined;
}
