import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pathInside, resolveParent } from '../../project/checkout.ts';
import type { UnresolvedTarget } from '../../shell/analysis.ts';
import { listFolder } from '../../state/files.ts';
import { readGitCall } from '../git/call.ts';
import { CHANGED_EARLIER, makesChanges } from '../git/earlier.ts';
import type { Hit, Line, Loss } from '../scene.ts';
import { isDisposableByName, SYSTEM_FOLDER } from './kinds.ts';
import { judgePaths } from './paths.ts';
import { findPlace, isIrreplaceable } from './places.ts';
import type { Step } from './steps.ts';

export const DELETE_RULES = {
  bulk: {
    rule: 'files.delete',
    reason: 'Deletes folders or many files',
    safer: 'Commit or move what matters first, or name less.',
  },
  single: { rule: 'files.delete-one', reason: 'Deletes a secret, a key, a database or a file outside the project' },
} as const satisfies Record<string, Hit>;

export async function judgeDeletes(line: Line, step: Step): Promise<Hit | undefined> {
  const { by, effects, source } = step;
  const isRepeated = by?.via?.some((wrapper) => /^(?:xargs|g?find|fd|fdfind|parallel)$/.test(wrapper));
  // A name that the line does not spell out came from a pattern.
  const isBulk = (path: string): boolean => isRepeated || /[*?]/.test(source) || !line.command.includes(basename(path));
  const deletes = effects.flatMap((effect) => (effect.kind === 'delete' ? effect : []));
  const whole = deletes.filter(({ path, recursive, movedTo }) =>
    movedTo === undefined
      ? recursive || isBulk(path)
      : movedTo === '/dev/null' || basename(path) === '.git' || path === homedir() || SYSTEM_FOLDER.test(path),
  );
  let loss = await judgeWhole(
    line,
    step,
    whole.map(({ path }) => path),
  );

  const targets = effects.flatMap((effect) =>
    effect.kind === 'unknown' && effect.target?.operation === 'delete' ? effect.target : [],
  );
  const isMany = ({ recursive, selection, text }: UnresolvedTarget): unknown =>
    recursive || selection || isRepeated || /^\$\(|^`|\*/.test(text);
  for (const target of by?.program === 'mv' ? [] : targets.filter(isMany)) {
    loss ??= await (await import('./unresolved.ts')).judgeUnresolved(line, target, by);
  }
  if (loss) return { ...DELETE_RULES.bulk, ...loss };

  const named = deletes.flatMap(({ path, movedTo }) =>
    movedTo === undefined && isIrreplaceable(resolveParent(path), line.root) ? path : [],
  );
  const single = await judgePaths(line, named);
  return single && { ...DELETE_RULES.single, ...single };
}

async function judgeWhole(line: Line, step: Step, paths: readonly string[]): Promise<Loss | undefined> {
  if (paths.length === 0) return undefined;
  const { root } = line;
  const gone = new Set(paths.map(resolveParent));
  const visible = listFolder(root).filter((name) => !name.startsWith('.'));
  if (visible.length > 1 && visible.every((name) => gone.has(join(root, name)))) return judgePaths(line, [root]);

  // Where the checkout lies directly in /tmp, so do its neighbours.
  const isNeighbour = (path: string): unknown =>
    pathInside(dirname(root), path) && findPlace(path, root).kind === 'temporary';
  const neighbours = /\s["']?\.\.\//.test(step.source) ? [...gone].filter(isNeighbour) : [];
  if (neighbours.length > 0) return { reason: 'Deletes files outside the project', details: neighbours };

  const overlaps = (other: string): boolean =>
    paths.some((path) => (pathInside(path, other) ?? pathInside(other, path)) !== undefined);
  const movedIn = step.before.flatMap((effect) =>
    effect.kind === 'delete' && effect.movedTo && overlaps(effect.movedTo) ? effect.path : [],
  );
  return (
    (await judgePaths(line, [...paths, ...movedIn])) ??
    (isChangedEarlier(line, step, paths) ? CHANGED_EARLIER : undefined)
  );
}

/** The line has made a link on the way to a path, or has had git bring uncommitted work back. */
function isChangedEarlier(
  { analysis: { invocations }, root }: Line,
  { before, by }: Step,
  paths: readonly string[],
): boolean {
  const links = before.flatMap((effect) =>
    effect.kind === 'write' && invocations[effect.invocation ?? -1]?.program === 'ln' ? effect.path : [],
  );
  if (links.some((link) => paths.some((path) => pathInside(link, path) !== undefined))) return true;
  const earlier = invocations.slice(0, by && invocations.indexOf(by));
  return (
    earlier.some((each) => each.program === 'git' && makesChanges(readGitCall(each))) &&
    paths.some(
      (path) => findPlace(path, root).kind === 'project' && !isDisposableByName(pathInside(root, path) ?? path),
    )
  );
}
