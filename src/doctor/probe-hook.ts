import type { HostId } from '../hosts/event.ts';
import { buildSamplePayload } from '../hosts/sample-payloads.ts';
import { runBounded } from '../processes/run-bounded.ts';
import { HOOK_SETTINGS } from '../setup/hook-table.ts';
import { VERSION } from '../setup/self.ts';
import { asFields, asText, type Fields } from '../hosts/payload.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { fail, pass, type Check } from './check.ts';

const TIMEOUT_SECS = 20;

/** Runs one of paqad's hook commands as its host would. The mark in the payload keeps the run out of every record. */
export async function probeHook(host: HostId, command: string, root: string): Promise<Check> {
  const name = `${HOOK_SETTINGS[host].title} hook run`;
  const sample = buildSamplePayload(
    { host, sessionId: 'paqad-doctor', cwd: root },
    { kind: 'before-tool', id: 'sample', call: { kind: 'shell', command: 'git status' } },
  );
  const stdin = JSON.stringify({ ...sample, paqad_probe: true });
  const run = await runBounded({ command, cwd: root, env: process.env, stdin, timeoutMs: TIMEOUT_SECS * 1000 });
  const answer = readAnswer(run.stdout);
  const version = asText(answer.paqad);
  if (version === VERSION && run.exitCode === 0)
    return pass(name, `paqad ${version} answered a sample call in ${Math.round(run.durationMs)} ms`);
  if (version !== undefined && version !== VERSION)
    return fail(
      name,
      `Version skew: the hook runs paqad ${version}, and this command is ${VERSION}.`,
      'Run `paqad update` with the newer one.',
    );
  const said = asText(answer.systemMessage) ?? /^\w*Error.*/m.exec(run.stderr)?.[0] ?? run.output.trim();
  const cause =
    run.ending === 'timed-out'
      ? `no answer in ${TIMEOUT_SECS} s`
      : said || 'it printed nothing, as it does when paqad is not installed';
  return fail(name, `The hook did not answer a sample call: ${maskedExcerpt(cause, 300)}`, 'Run `paqad install`.');
}

function readAnswer(stdout: string): Fields {
  try {
    return asFields(JSON.parse(stdout));
  } catch {
    return {};
  }
}
