import { resolve } from 'node:path';
import { seeThroughLaunchers } from '../guard/commands/judge.ts';
import { isRehearsal, matchesPattern } from '../guard/commands/pattern.ts';
import { judgeScripts } from '../guard/commands/scripts.ts';
import { cacheChanges } from '../guard/git/changes.ts';
import type { Scene } from '../guard/scene.ts';
import { realPath } from '../project/checkout.ts';
import type { Invocation, ShellAnalysis, SourceRange } from '../shell/analysis.ts';
import { analyzeCommand } from '../shell/analyze.ts';
import { GENERATORS, MIGRATING_TASK, MIGRATORS, PRISMA_GENERATES, SQL_CLIENTS } from './commands.ts';
import { isMigration } from './paths.ts';

/** One part of a line that applies migrations. */
export type Run = {
  readonly range: SourceRange;
  readonly cwd?: string;
  /** A framework applies all of its kind. A SQL client applies the absolute paths that it is fed. */
  readonly files: RegExp | readonly string[];
  /** An earlier part of the line writes a migration, which nobody can have reviewed. */
  readonly followsWrite: boolean;
  /** It turns a changed Prisma schema into a migration, and applies that at once. */
  readonly generates: boolean;
};

const MAX_DEPTH = 6;
const MAX_SCRIPTS = 100;

/** Follows package scripts and Makefiles. */
export async function findRuns(shell: ShellAnalysis, home: string): Promise<Run[]> {
  const runs: Run[] = [];
  let followsWrite = false;
  let scripts = 0;
  const visit = async (analysis: ShellAnalysis, folder: string, depth: number, outer?: SourceRange): Promise<void> => {
    for (const invocation of analysis.invocations.filter(({ args }) => !isRehearsal(args))) {
      const { range: own, cwd } = invocation;
      const command = seeThroughLaunchers(invocation);
      const fits = (pattern: string): boolean => matchesPattern(pattern, command);
      const bodies = await listScriptBodies(invocation, analysis);
      const files = SQL_CLIENTS.some(fits)
        ? listFed(invocation, analysis, folder)
        : (MIGRATORS.find(({ patterns }) => patterns.some(fits))?.files ?? findTaskFiles(invocation, bodies));
      followsWrite ||= analysis.effects.some(
        (effect) =>
          effect.kind === 'write' &&
          effect.mode !== 'metadata' &&
          effect.range.end <= own.start &&
          isMigration(effect.path),
      );
      if (files) runs.push({ range: outer ?? own, cwd, files, followsWrite, generates: fits(PRISMA_GENERATES) });
      followsWrite ||= GENERATORS.some(fits);
      for (const { body, at = folder } of depth < MAX_DEPTH ? bodies : []) {
        if (++scripts <= MAX_SCRIPTS) await visit(analyzeCommand(body, at), at, depth + 1, outer ?? own);
      }
    }
  };
  await visit(shell, home, 0);
  return runs;
}

type Body = { readonly body: string; readonly at?: string };

/** The guard knows which scripts a command starts, and hands each to `judgeNested`. */
async function listScriptBodies(invocation: Invocation, analysis: ShellAnalysis): Promise<Body[]> {
  const bodies: Body[] = [];
  const judgeNested: Scene['judgeNested'] = (body, at) => {
    bodies.push({ body, at });
    return Promise.resolve([]);
  };
  const unused = { command: '', root: '', rowThreshold: 0, isRecoverable: () => false, readChanges: cacheChanges() };
  await judgeScripts({ ...unused, analysis, invocation, earlier: [], judgeNested });
  return bodies;
}

function findTaskFiles({ program, args }: Invocation, bodies: readonly Body[]): RegExp | undefined {
  const isUnread = bodies.length === 0 && /^(?:make|just|task|npm|pnpm|yarn|bun|turbo)$/.test(program);
  return isUnread &&
    !args.includes('-n') &&
    MIGRATING_TASK.test(args.at(-1) ?? '') &&
    !/^(?:i|install|add|view|info|remove|uninstall)$/.test(args[0] ?? '')
    ? /./
    : undefined;
}

/** As an argument, on its input, through a pipe or a substitution, or by an include such as `\i`. */
function listFed(client: Invocation, { effects, invocations }: ShellAnalysis, folder: string): string[] | undefined {
  const words = [...client.args, client.stdin ?? ''].flatMap((text) => [text, ...text.split(/[\s='"();@]+|^-f/)]);
  const feeder = invocations[invocations.indexOf(client) - 1];
  const piped = feeder?.program === 'cat' && client.stdin === undefined && client.stdinFile === undefined;
  const read = effects.flatMap((effect) =>
    effect.kind === 'read' && piped && effect.range.start === feeder.range.start ? effect.path : [],
  );
  const fed = [...words, client.stdinFile ?? '', ...read]
    .filter((word) => /\.sql$/i.test(word))
    .map((word) => realPath(resolve(client.cwd ?? folder, word)))
    .filter(isMigration);
  return fed.length > 0 ? fed : undefined;
}
