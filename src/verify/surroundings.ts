import type { Sandbox } from '../hosts/sandbox.ts';
import { sessionStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { cleanEnvironment, dropCredentials } from '../trust/environment.ts';

/** What picks a toolchain or a mode. A credential can have any name, so only these values are written down. */
const KEPT_VARIABLE =
  /(?:PATH|HOME|ROOT|DIR|PREFIX|VERSION|TOOLCHAIN|_ENV|_OPTS|_OPTIONS|FLAGS|GEMFILE)$|^(?:LANG|LC_\w+|TZ|CI|SHELL|USER|CC|CXX|PAQAD_\w+)$/i;

/** How a session's commands run. */
type Surroundings = {
  readonly sandbox?: Sandbox;
  readonly values: NodeJS.ProcessEnv;
  /** The variables whose values are not kept. */
  readonly names: readonly string[];
};

export function saveSurroundings(sessionKey: string, sandbox: Sandbox | undefined, env: NodeJS.ProcessEnv): void {
  const kept = Object.entries(dropCredentials(env)).filter(
    ([name, value = '']) => KEPT_VARIABLE.test(name) && maskSecrets(value) === value,
  );
  const surroundings: Surroundings = {
    sandbox,
    values: Object.fromEntries(kept),
    names: Object.keys(cleanEnvironment(env)),
  };
  writeRecord(surroundingsPath(sessionKey), surroundings);
}

export function readSandbox(sessionKey: string): Sandbox | undefined {
  return readSurroundings(sessionKey).sandbox;
}

/** The agent's variables and no others. Those that were not kept take their values from `own`. */
export function restoreEnvironment(sessionKey: string, own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { values, names } = readSurroundings(sessionKey);
  return { ...Object.fromEntries(Object.entries(own).filter(([name]) => names.includes(name))), ...values };
}

function readSurroundings(sessionKey: string): Surroundings {
  const surroundings = readRecord<Surroundings>(surroundingsPath(sessionKey));
  if (!surroundings) throw new Error("paqad no longer knows this session's environment. Run `paqad verify` instead.");
  return surroundings;
}

function surroundingsPath(sessionKey: string): string {
  return sessionStatePath(sessionKey, 'surroundings.json');
}
