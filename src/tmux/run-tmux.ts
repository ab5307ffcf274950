import { execa } from 'execa';

const TIMEOUT_MS = 2000;

export type TmuxOptions = { readonly input?: string };

/** Runs one tmux command on the server at `socket` and returns its output. Throws with a reason fit for the screen. */
export async function runTmux(socket: string, args: readonly string[], { input }: TmuxOptions = {}): Promise<string> {
  // tmux takes a semicolon at the end of any argument for the start of another command.
  const literal = args.map((arg) => arg.replace(/;$/, '\\;'));
  const child = execa('tmux', ['-u', '-S', socket, ...literal], { input: input ?? '', reject: false });
  let hasHung = false;
  const timer = setTimeout(() => {
    hasHung = true;
    child.kill('SIGKILL');
    // The client hands its output to the server, so a server that hangs keeps it open after the client has gone.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }, TIMEOUT_MS);
  const { failed, code, stdout, stderr } = await child;
  clearTimeout(timer);
  if (hasHung) throw new Error('tmux does not answer.');
  if (code === 'ENOENT') throw new Error('tmux is not on the PATH.');
  if (failed) throw new Error(`tmux failed: ${stderr}`);
  return stdout;
}
