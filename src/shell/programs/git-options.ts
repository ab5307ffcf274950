import { resolvePath } from '../paths.ts';
import type { Scope } from '../scope.ts';
import type { Value } from '../value.ts';
import { parseValues } from './program.ts';

export const GIT_GLOBAL_OPTIONS = {
  valued: '-C -c --git-dir --work-tree --namespace --config-env --attr-source',
  stopAtOperand: true,
};

export type GitArguments = {
  readonly globalArgs: readonly Value[];
  /** From the subcommand on. */
  readonly args: readonly Value[];
  /** Where its paths start. */
  readonly cwd?: string;
};

export function splitGitArguments(given: readonly Value[], scope: Scope): GitArguments {
  const { operands, values, value } = parseValues(given, GIT_GLOBAL_OPTIONS);
  const start = values('-C').reduce(resolvePath, scope.cwd);
  const workTree = value('--work-tree') ?? scope.variables.get('GIT_WORK_TREE')?.[0];
  const root = workTree && resolvePath(start, workTree);
  // From outside its work tree, git acts as if it were at the top.
  const cwd = !workTree || (root !== undefined && `${start}/`.startsWith(`${root}/`)) ? start : root;
  return { globalArgs: given.slice(0, given.length - operands.length), args: operands, cwd };
}
