import type { HostId } from '../hosts/event.ts';
import { STATE_FOLDER } from '../state/paths.ts';

/** Names no user, Node or version, so it is the same on every machine and Codex's trust in it outlasts upgrades. */
export function writeHookCommand(host: HostId, platform: NodeJS.Platform): string {
  if (platform === 'win32') {
    // Hosts on Windows use PowerShell, cmd or Git Bash. This line has nothing that any of them expands.
    const findLauncher = `const p=require('os').homedir()+'/${STATE_FOLDER}/bin/launch.cjs'`;
    return `node -e "${findLauncher};if(require('fs').existsSync(p)){process.argv.splice(1,0,p);require(p)}" hook ${host}`;
  }
  // With `exec`, a host's signals reach paqad itself and not just the shell.
  const launcher = `"$HOME/${STATE_FOLDER}/bin/paqad"`;
  return `[ -x ${launcher} ] || exit 0; exec ${launcher} hook ${host}`;
}

/**
 * The options, such as ` --deadline-secs 60`, that follow paqad's hook command: in either platform's form, or typed as
 * plain `paqad hook HOST`. Nothing for any other command, which is the user's own.
 */
export function readHookOptions(command: string, host: HostId): string | undefined {
  const forms = [writeHookCommand(host, 'linux'), writeHookCommand(host, 'win32'), `paqad hook ${host}`];
  const form = forms.find((candidate) => command.startsWith(candidate));
  const options = form && command.slice(form.length);
  return options !== undefined && /^( [\w.=-]+)*$/.test(options) ? options : undefined;
}
