import type { Project } from '../project/project.ts';
import { readRule } from '../rules/read-rules.ts';
import { listRuleFiles } from '../rules/rule-files.ts';
import { describeProblem } from './describe-problem.ts';
import { isUnusedKey } from './unused-keys.ts';

/** A mistake is text that paqad cannot understand. The other problems are settings that it understands and ignores. */
export type ListedProblem = { readonly message: string; readonly isMistake: boolean };

/** Mistakes first. A key that switches one of the project's rules on is the project's own, and no problem. */
export function listProblems({ root, onboarded, problems }: Project): ListedProblem[] {
  const mayBeFlag = onboarded && problems.some(({ problem }) => problem === 'unknown');
  const flags = mayBeFlag ? listRuleFiles(root).map((file) => readRule(root, file).flag) : [];
  return problems
    .filter(({ problem, layer, key }) => !(problem === 'unknown' && layer !== 'env' && flags.includes(key)))
    .map((found) => ({
      message: describeProblem(found),
      isMistake: found.problem === 'invalid' || (found.problem === 'unknown' && !isUnusedKey(found.key)),
    }))
    .sort((first, second) => Number(second.isMistake) - Number(first.isMistake));
}
