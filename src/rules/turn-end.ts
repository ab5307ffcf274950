import { join } from 'node:path';
import type { Project } from '../project/project.ts';
import { isSourcePath } from '../stages/source-path.ts';
import { readText, statIfExists } from '../state/files.ts';
import { findUnloaded, readEverLoaded } from './loaded.ts';
import { readRules } from './read-rules.ts';
import { SCRIPT_MAP } from './rule.ts';
import { judgeChange, NOTHING_RUN, type JudgeOptions, type ScriptsReport } from './scripts/judge-change.ts';

export type { RuleFinding, ScriptsReport } from './scripts/judge-change.ts';

/**
 * Runs the scripted rules on the files as they are now. `changedFiles` are paths from the root, with deleted files and
 * both names of a renamed one. `readBefore` gives a file's text before the change, or nothing for a new file.
 */
export async function runRuleScripts(
  project: Project,
  changedFiles: readonly string[],
  readBefore: (path: string) => string | undefined | Promise<string | undefined>,
  options?: JudgeOptions,
): Promise<ScriptsReport> {
  const { root, onboarded, settings } = project;
  const isOn = onboarded && settings.rule_compliance !== 'off' && statIfExists(join(root, SCRIPT_MAP));
  if (!isOn || changedFiles.length === 0) return NOTHING_RUN;
  const before = new Map<string, string | undefined>();
  const after = new Map<string, string | undefined>();
  for (const path of changedFiles) {
    const stats = statIfExists(join(root, path));
    // A changed submodule is listed like a file.
    if (stats && !stats.isFile()) continue;
    before.set(path, await readBefore(path));
    after.set(path, readText(join(root, path)));
  }
  return judgeChange(project, { before, after, isOnDisk: true }, options);
}

/** The files of the rules that cover a changed source file, and that the session never loaded in their current text. */
export function listUnloadedRules(project: Project, sessionKey: string, changedFiles: readonly string[]): string[] {
  const paths = changedFiles.filter(isSourcePath);
  return findUnloaded(readRules(project.root), paths, readEverLoaded(sessionKey)).map(({ path }) => path);
}
