import { resolve } from 'node:path';
import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import type { Hit, Scene } from '../scene.ts';
import { findPackageScripts, type Script } from './package-scripts.ts';
import { readRecipe } from './recipes.ts';

export const RESET_SCRIPT: Hit = {
  rule: 'framework.reset-script',
  reason: 'Runs a script that is named for resetting a database',
};

/** Judged by its name only where the script's body says nothing either way. */
export const RESET_SCRIPT_NAME =
  /^(?!.*test)(?:(?:db|database|prisma|migrate|migration|schema|supabase)[:_-](?:\w+[:_-])?(?:reset|drop|wipe|nuke|fresh|purge|truncate)|(?:reset|drop|wipe|nuke)[:_-]?(?:db|database))(?:[:_-].+)?$/i;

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
