import { STATE_FOLDER } from '../state/paths.ts';

const NO_COPY = 'its installed copy is gone';
const NO_NODE = 'it finds no Node 20 or later';

/** The scripts in `bin/`, by file name, that start the current copy: with this Node, or else with one on `PATH`. */
export function composeLaunchers(platform: NodeJS.Platform, node: string): Record<string, string> {
  if (platform !== 'win32') return { paqad: composeShellLauncher(node) };
  return { 'launch.cjs': composeNodeLauncher(), 'paqad.cmd': composeBatchLauncher(node) };
}

/** Runs on every hook, so it uses only shell built-ins. All three hosts show a `systemMessage` and carry on. */
function composeShellLauncher(node: string): string {
  return `#!/bin/sh
# Written by \`paqad install\`.
paqad_command=$1
fail() {
  if [ "$paqad_command" = hook ]; then
    echo "{\\"systemMessage\\":\\"${describeFault('$1')}\\"}"
    exit 0
  fi
  echo "${describeFault('$1')}" >&2
  exit 1
}
read -r paqad_copy 2>/dev/null <"$HOME/${STATE_FOLDER}/current"
paqad_bin="$HOME/${STATE_FOLDER}/copies/$paqad_copy/paqad.cjs"
[ -f "$paqad_bin" ] || fail '${NO_COPY}'
paqad_node='${node.replaceAll("'", String.raw`'\''`)}'
if [ ! -x "$paqad_node" ]; then
  paqad_node=node
  # A version manager's shim can fail with an exit code that a host takes for a refusal.
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' </dev/null >/dev/null 2>&1 || fail '${NO_NODE}'
fi
[ "$paqad_command" = hook ] || exec "$paqad_node" "$paqad_bin" "$@"
# The rest only makes Node start sooner.
[ -z "$NODE_EXTRA_CA_CERTS" ] || export HIDDEN_NODE_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
unset NODE_EXTRA_CA_CERTS
exec "$paqad_node" --v8-pool-size=1 --no-global-search-paths --preserve-symlinks-main "$paqad_bin" "$@"
`;
}

function composeNodeLauncher(): string {
  return `// Written by \`paqad install\`.
const { existsSync, readFileSync } = require('node:fs');
const current = __dirname + '/../current';
const bin = existsSync(current) && __dirname + '/../copies/' + readFileSync(current, 'utf8').trim() + '/paqad.cjs';
const fault = ${JSON.stringify(describeFault(NO_COPY))};
if (bin && existsSync(bin)) require(bin);
else if (process.argv[2] === 'hook') console.log(JSON.stringify({ systemMessage: fault }));
else {
  console.error(fault);
  process.exitCode = 1;
}
`;
}

function composeBatchLauncher(node: string): string {
  return `@echo off
setlocal
set "paqad_node=${node.replaceAll('%', '%%')}"
if not exist "%paqad_node%" for %%n in (node.exe) do set "paqad_node=%%~$PATH:n"
"%paqad_node%" "%~dp0launch.cjs" %*
`.replaceAll('\n', '\r\n');
}

function describeFault(cause: string): string {
  return `paqad is not running, because ${cause}. Nothing is guarded until you run: paqad install`;
}
