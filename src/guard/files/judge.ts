import { join } from 'node:path';
import { pathInside, realPath } from '../../project/checkout.ts';
import type { Effect, Invocation, SourceRange } from '../../shell/analysis.ts';
import { listFolder, statIfExists } from '../../state/files.ts';
import { DISK } from '../commands/system.ts';
import { readGitCall } from '../git/call.ts';
import { CHANGED_EARLIER, makesChanges } from '../git/earlier.ts';
import type { Hit, Line, Loss } from '../scene.ts';
import { isPrecious } from './kinds.ts';
import { judgePaths, resolveParent } from './paths.ts';
import { findPlace } from './places.ts';

export const FILE_RULES = {
  bulk: {
    rule: 'files.delete',
    reason: 'Deletes folders or many files',
    safer: 'Commit or move what matters first, or name less.',
  },
  single: { rule: 'files.delete-one', reason: 'Deletes a secret, a key, a database or a file outside the project' },
  overwrite: {
    rule: 'files.overwrite',
    reason: 'Overwrites such a file, or empties one that holds uncommitted work',
    safer: 'Append, or write to another name.',
  },
  device: { rule: 'disk.overwrite', reason: 'Writes straight to a disk' },
} as const satisfies Record<string, Hit>;

/** These have rules of their own, which know more than the effects say. */
const JUDGED_ELSEWHERE = /^(?:git|rsync|shred|srm|trash|trash-put|rmdir)$/;

/** The effects of one program, or of one redirect. */
type Step = {
  readonly range: SourceRange;
  readonly by?: Invocation;
  readonly effects: Effect[];
  readonly before: readonly Effect[];
};

export async function judgeFileEffects(line: Line): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const step of groupEffects(line)) {
    if (step.by && JUDGED_ELSEWHERE.test(step.by.program)) continue;
    const found = [await judgeDeletes(line, step), await judgeOverwrites(line, step)];
    hits.push(...found.flatMap((hit) => (hit ? { ...hit, range: step.range } : [])));
  }
  return hits;
}

function groupEffects({ analysis: { effects, invocations } }: Line): Step[] {
  const steps = new Map<number | Effect, Step>();
  const changes = effects.filter(({ kind }) => kind === 'write' || kind === 'delete' || kind === 'unknown');
  for (const [index, effect] of changes.entries()) {
    const key = effect.invocation ?? effect;
    const by = effect.invocation === undefined ? undefined : invocations[effect.invocation];
    if (!steps.get(key)?.effects.push(effect))
      steps.set(key, { range: effect.range, by, effects: [effect], before: changes.slice(0, index) });
  }
  return [...steps.values()];
}

async function judgeDeletes(line: Line, step: Step): Promise<Hit | undefined> {
  const { by, effects, range } = step;
  const source = line.command.slice(range.start, range.end);
  const isBulk = /[*?]/.test(source) || by?.via?.some((wrapper) => /^(?:xargs|find|parallel)$/.test(wrapper));
  const deletes = effects.flatMap((effect) =>
    effect.kind === 'delete' && (effect.movedTo ?? '/dev/null') === '/dev/null' ? effect : [],
  );
  const whole = deletes.filter(({ recursive, movedTo }) => recursive || isBulk || movedTo).map(({ path }) => path);
  const loss = await judgeWhole(line, step, whole);
  if (loss) return { ...FILE_RULES.bulk, ...loss };
  for (const effect of effects) {
    const target = effect.kind === 'unknown' && effect.target?.operation === 'delete' ? effect.target : undefined;
    if (
      !target ||
      by?.program === 'mv' ||
      !(target.recursive || target.selection || isBulk || /^(?:\$\(|`)/.test(target.text))
    )
      continue;
    const unresolved = await (await import('./unresolved.ts')).judgeUnresolved(line, target);
    if (unresolved) return { ...FILE_RULES.bulk, ...unresolved };
  }
  const single = await judgePaths(
    line,
    deletes.map(({ path }) => path).filter((path) => isIrreplaceable(line, resolveParent(path))),
  );
  return single && { ...FILE_RULES.single, ...single };
}

async function judgeWhole(
  line: Line,
  { before, by, range }: Step,
  paths: readonly string[],
): Promise<Loss | undefined> {
  if (paths.length === 0) return undefined;
  const gone = new Set(paths.map(resolveParent));
  const visible = listFolder(line.root).filter((name) => !name.startsWith('.'));
  if (visible.length > 1 && visible.every((name) => gone.has(join(line.root, name))))
    return judgePaths(line, [line.root]);
  // Where the checkout lies directly in /tmp, so do its neighbours.
  const climbsOut = /\s["']?\.\.\//.test(line.command.slice(range.start, range.end));
  const neighbour = climbsOut
    ? [...gone].find((path) => pathInside(line.root, path) === undefined && pathInside(join(line.root, '..'), path))
    : undefined;
  if (neighbour && findPlace(neighbour, line.root).kind === 'temporary')
    return { reason: 'Deletes files outside the project', details: [neighbour] };

  const overlaps = (other: string): boolean =>
    paths.some((path) => (pathInside(path, other) ?? pathInside(other, path)) !== undefined);
  const movedIn = before.flatMap((effect) =>
    effect.kind === 'delete' && effect.movedTo && overlaps(effect.movedTo) ? effect.path : [],
  );
  const loss = await judgePaths(line, [...paths, ...movedIn]);
  const { invocations } = line.analysis;
  const isLinked = before.some(
    (effect) =>
      effect.kind === 'write' &&
      invocations[effect.invocation ?? -1]?.program === 'ln' &&
      paths.some((path) => pathInside(effect.path, path) !== undefined),
  );
  const isRestored = invocations
    .slice(0, by && invocations.indexOf(by))
    .some((each) => each.program === 'git' && makesChanges(readGitCall(each)));
  const touchesSource =
    isRestored &&
    paths.some((path) => findPlace(path, line.root).kind === 'project' && !/\/(?:node_modules|dist|build)$/.test(path));
  return loss ?? (isLinked || touchesSource ? CHANGED_EARLIER : undefined);
}

async function judgeOverwrites(line: Line, step: Step): Promise<Hit | undefined> {
  const writes = step.effects.flatMap((effect) => (effect.kind === 'write' ? effect : []));
  const disk = writes.find(({ path, mode }) => mode !== 'metadata' && new RegExp(`^${DISK}$`).test(path));
  if (disk) return { ...FILE_RULES.device, details: [disk.path] };
  const replaced = writes.filter(({ mode }) => mode === 'replace').map(({ path }) => realPath(path));
  const lost = replaced.filter(
    (path) =>
      statIfExists(path)?.isFile() &&
      statIfExists(path)?.size &&
      (isIrreplaceable(line, path) || isEmptying(line, step)),
  );
  const loss = await judgePaths(line, lost, { verb: 'Overwrites' });
  return loss && { ...FILE_RULES.overwrite, ...loss };
}

/** Deleting or rewriting one named file of the project is ordinary work, unless it is of this kind. */
function isIrreplaceable({ root }: Line, path: string): boolean {
  if (isPrecious(path)) return true;
  return (
    path !== root &&
    findPlace(path, root).kind !== 'project' &&
    (statIfExists(path) !== undefined || /^\/(?:etc|boot|var\/lib)\/|\/\.ssh\//.test(path))
  );
}

/** The file gets nothing in place of its content: `> file`, `: > file`, `cp /dev/null file`, `truncate`. */
function isEmptying({ analysis, command }: Line, { by, range }: Step): boolean {
  const writer =
    by ??
    analysis.invocations.findLast(
      (each) => each.range.start <= range.start && !/[;&|\n]/.test(command.slice(each.range.end, range.start)),
    );
  if (!writer) return /(?:^|[;&|\n])\s*$/.test(command.slice(0, range.start));
  return (
    /^(?::|true|truncate)$/.test(writer.program) ||
    /^(?:echo(?: -n)?|printf) ?$|^(?:cat|cp|dd).*[ =]\/dev\/(?:null|zero|u?random)\b/.test(
      [writer.program, ...writer.args].join(' '),
    )
  );
}
