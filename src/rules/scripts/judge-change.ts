import type { Checkout } from '../../project/checkout.ts';
import { RULE_SCRIPTS_FOLDER } from '../../project/own-folder.ts';
import { errorMessage } from '../../text/format.ts';
import { maskedExcerpt } from '../../text/mask-secrets.ts';
import { areRuleScriptsApproved } from '../../trust/approved.ts';
import { readRuleScriptFiles } from '../../trust/rule-script-files.ts';
import { SCRIPT_MAP } from '../rule.ts';
import { findAdded } from './added-findings.ts';
import { withOverlay, type Contents } from './overlay.ts';
import { runScript, type ScriptFinding } from './run-script.ts';
import { readScriptMap, type RuleScript } from './script-map.ts';
import { listTreeFiles } from './tree-files.ts';

const TEXT_LENGTH = 400;

export type RuleFinding = ScriptFinding & {
  readonly script: string;
  /** False when it was there before the change, or when a listed crash leaves that unknown. */
  readonly added: boolean;
};

/** Messages and causes have their secrets masked. */
export type ScriptsReport = {
  /** How many scripts gave a report. With none, nothing was checked. */
  readonly ran: number;
  readonly findings: readonly RuleFinding[];
  /** Also a timeout, bad output, a missing script or program, and a map that cannot be read. */
  readonly crashes: readonly { readonly script: string; readonly cause: string }[];
  readonly unapproved: readonly string[];
};

export const NOTHING_RUN: ScriptsReport = { ran: 0, findings: [], crashes: [], unapproved: [] };

/** Both sides hold the same paths. `isOnDisk` says that the project's files already are as in `after`. */
export type Change = { readonly before: Contents; readonly after: Contents; readonly isOnDisk: boolean };

/** `skipApproval` is for CI, where running the project's code is the job. */
export type JudgeOptions = { readonly skipApproval?: boolean };

/** Runs the project's scripts, one at a time and only if approved, and tells what the change adds. */
export async function judgeChange(
  checkout: Checkout,
  change: Change,
  options: JudgeOptions = {},
): Promise<ScriptsReport> {
  const findings: RuleFinding[][] = [];
  const crashes: ScriptsReport['crashes'][number][] = [];
  const unapproved: string[] = [];
  async function attempt<Result>(script: string, action: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await action();
    } catch (error) {
      crashes.push({ script, cause: maskedExcerpt(errorMessage(error), TEXT_LENGTH) });
      return undefined;
    }
  }

  for (const script of (await attempt(SCRIPT_MAP, () => readScriptMap(checkout.root))) ?? []) {
    await attempt(script.path, async () => {
      // An approval covers that folder alone, while the map could name any file.
      if (!readRuleScriptFiles(checkout.root).has(script.path))
        throw new Error(`there is no such script in ${RULE_SCRIPTS_FOLDER}`);
      if (!options.skipApproval && !areRuleScriptsApproved(checkout)) return void unapproved.push(script.path);
      const found = await runOn(checkout, script, change.after, change.isOnDisk);
      const added = new Set(await attempt(script.path, () => pickAdded(checkout, script, change, found)));
      findings.push(
        found.map((finding) => ({
          ...finding,
          message: maskedExcerpt(finding.message, TEXT_LENGTH),
          script: script.path,
          added: added.has(finding),
        })),
      );
    });
  }
  return { ran: findings.length, findings: findings.flat(), crashes, unapproved };
}

async function pickAdded(
  checkout: Checkout,
  script: RuleScript,
  { before, after, isOnDisk }: Change,
  findings: readonly ScriptFinding[],
): Promise<ScriptFinding[]> {
  if (findings.length === 0) return [];
  const earlier = { contents: before, findings: await runOn(checkout, script, before) };
  const added = findAdded(earlier, { contents: after, findings });
  if (!isOnDisk || added.every(({ file }) => after.has(file))) return added;
  // A script that walks folders may skip an overlay's links, so other files are compared between two overlays.
  const alike = findAdded(earlier, { contents: after, findings: await runOn(checkout, script, after) });
  return added.filter(({ file }) => after.has(file) || alike.some((other) => other.file === file));
}

async function runOn(
  checkout: Checkout,
  script: RuleScript,
  contents: Contents,
  isOnDisk = false,
): Promise<ScriptFinding[]> {
  const { root } = checkout;
  const others = script.scope === 'changed-files' ? [] : await listTreeFiles(checkout);
  const changed = [...contents].flatMap(([path, content]) => (content === undefined ? [] : [path]));
  const files = [...others.filter((path) => !contents.has(path)), ...changed].sort();
  // paqad-ai's scripts take an empty list to mean the whole tree.
  if (files.length === 0) return [];
  const run = (projectRoot: string): Promise<ScriptFinding[]> => runScript(root, script, { projectRoot, files });
  return isOnDisk ? run(root) : withOverlay(root, contents, run);
}
