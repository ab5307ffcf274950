import { delimiter, join, resolve } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import * as v from 'valibot';
import { runBounded, type BoundedResult } from '../../processes/run-bounded.ts';
import { pathInside } from '../../project/checkout.ts';
import { readText, statIfExists } from '../../state/files.ts';
import { errorMessage } from '../../text/format.ts';
import { dropCredentials } from '../../trust/environment.ts';
import { checkShape, KindSchema, type RuleScript } from './script-map.ts';

const SCRIPT_TIMEOUT_MS = 30_000;
const MAX_OUTPUT_MB = 8;

const FindingSchema = v.strictObject({
  file: v.string(),
  line: v.optional(v.pipe(v.number(), v.integer())),
  message: v.string(),
  severity: v.picklist(['critical', 'blocker', 'high', 'medium', 'low', 'nit', 'info']),
});
const ReportSchema = v.strictObject({ rule_id: v.string(), kind: KindSchema, findings: v.array(FindingSchema) });
const RequiresSchema = v.object({ node: v.optional(v.string()), binaries: v.optional(v.array(v.string()), []) });

export type ScriptFinding = v.InferOutput<typeof FindingSchema> & Pick<RuleScript, 'kind' | 'ruleId'>;

/** A script's standard input. */
export type ScriptInput = { readonly projectRoot: string; readonly files: readonly string[] };

/** Runs one script of the project at `root`, which must be approved. Throws with the cause when it gives no report. */
export async function runScript(
  root: string,
  script: RuleScript,
  input: ScriptInput,
  timeoutMs = SCRIPT_TIMEOUT_MS,
): Promise<ScriptFinding[]> {
  const path = join(root, script.path);
  checkRequirements(readText(path) ?? '');
  const result = await runBounded({
    command: [process.execPath, path],
    cwd: input.projectRoot,
    env: { ...dropCredentials(process.env), GIT_OPTIONAL_LOCKS: '0' },
    stdin: JSON.stringify(input),
    timeoutMs,
    keptCharacters: MAX_OUTPUT_MB * 2 ** 20,
  });
  if (result.ending === 'timed-out') throw new Error(`it did not finish within ${timeoutMs / 1000} s`);
  const report = readReport(result);
  return report.findings.map((finding) => ({
    ...finding,
    file: pathInside(input.projectRoot, resolve(input.projectRoot, finding.file)) ?? finding.file,
    message: finding.message.replaceAll(input.projectRoot, root),
    kind: report.kind === 'heuristic' ? report.kind : script.kind,
    ruleId: script.ruleId,
  }));
}

/** A valid report counts whatever the exit code. */
function readReport(result: BoundedResult): v.InferOutput<typeof ReportSchema> {
  if (result.isStdoutCut) throw new Error(`it printed more than ${MAX_OUTPUT_MB} MB`);
  try {
    return checkShape(ReportSchema, JSON.parse(result.stdout));
  } catch (error) {
    if (result.exitCode === 0) throw new Error(`its output is not a report: ${errorMessage(error)}`, { cause: error });
    const complaint = /^\w*Error\b.*/m.exec(result.stderr)?.[0] ?? result.stderr.trim().split('\n').at(-1);
    const ending = `it ended with ${result.cause ?? `exit code ${result.exitCode}`}`;
    throw new Error(complaint ? `${ending}: ${complaint}` : ending, { cause: error });
  }
}

function checkRequirements(source: string): void {
  const header = /^(?:\s*(?:#!|\/\/).*)*/.exec(source)?.[0] ?? '';
  const { node, binaries } = checkShape(RequiresSchema, JSON.parse(/\/\/\s*requires:(.+)/.exec(header)?.[1] ?? '{}'));
  if (node && !satisfies(process.version, node)) throw new Error(`it needs Node ${node}, not ${process.version}`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const endings = ['', ...(process.env.PATHEXT?.split(';') ?? [])];
  const missing = binaries.find(
    (name) => !folders.some((folder) => endings.some((ending) => statIfExists(join(folder, name + ending)))),
  );
  if (missing) throw new Error(`it needs ${missing}, which is not on PATH`);
}
