import { resolve } from 'node:path';
import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import type { Hit, Scene } from '../scene.ts';
import { RESET_SCRIPT_NAME } from './frameworks.ts';
import { findPackageScripts, type Script } from './package-scripts.ts';
import { readRecipe } from './recipes.ts';

export const RESET_SCRIPT: Hit = {
  rule: 'framework.reset-script',
  reason: 'Runs a script that is named for resetting a database',
};

/** Follows `npm run`, `make` and their kin into the scripts that they run. */
export async function judgeScripts({ invocation, judgeNested }: Scene): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const { name, folder, bodies } of [...findTasks(invocation), ...findPackageScripts(invocation)]) {
    const found: Hit[] = [];
    for (const body of bodies) found.push(...(await judgeNested(body, folder)));
    const onlyPrints = bodies.length > 0 && bodies.every((body) => /^echo [^&|;]*$/.test(body));
    if (found.length === 0 && RESET_SCRIPT_NAME.test(name) && !onlyPrints) hits.push(RESET_SCRIPT);
    hits.push(...found.map((hit) => ({ ...hit, details: [`in the script ${name}`, ...(hit.details ?? [])] })));
  }
  return hits;
}

function findTasks({ program, args, cwd }: Invocation): Script[] {
  if (!/^(?:make|just|task)$/.test(program)) return [];
  const { has, value, operands } = parseOptions(args, { valued: '-C --directory -f --file' });
  if (has('-n --dry-run --just-print --help --show')) return [];
  const folder = cwd && resolve(cwd, value('-C --directory') ?? '.');
  const makefile = program === 'make' && folder && resolve(folder, value('-f --file') ?? 'Makefile');
  return operands.map((name) => ({ name, folder, bodies: makefile ? readRecipe(makefile, name) : [] }));
}
