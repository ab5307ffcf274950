import { homedir } from 'node:os';
import { execa } from 'execa';
import { VERSION } from '../../setup/self.ts';
import { asFields, asList, type Fields } from '../payload.ts';

const TIMEOUT_MS = 20_000;

export type HookListing = { readonly hooks: readonly Fields[]; readonly warnings: readonly string[] };

/** The hooks that Codex itself finds for a folder. It needs no account and calls no model. Nothing if it cannot be asked. */
export async function listCodexHooks(cwd: string): Promise<HookListing | undefined> {
  const server = execa('codex', ['app-server'], {
    cwd: homedir(),
    stderr: 'ignore',
    timeout: TIMEOUT_MS,
    reject: false,
  });
  const send = (message: object): unknown => server.stdin.write(`${JSON.stringify(message)}\n`);
  let listing: HookListing | undefined;
  try {
    send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'paqad', version: VERSION } } });
    for await (const line of server) {
      const { id, result } = asFields(JSON.parse(line));
      if (id === 'hello') {
        send({ method: 'initialized' });
        send({ id: 'hooks', method: 'hooks/list', params: { cwds: [cwd] } });
      }
      if (id !== 'hooks') continue;
      server.stdin.end();
      const { hooks, warnings, errors } = asFields(asList(asFields(result).data)[0]);
      const notes = [...asList(warnings), ...asList(errors).map((error) => asFields(error).message)].map(String);
      listing = hooks === undefined ? undefined : { hooks: asList(hooks).map(asFields), warnings: notes };
    }
  } catch {
    server.kill();
  }
  return listing;
}
