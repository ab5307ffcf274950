import { dirname, join } from 'node:path';
import type { CallContext } from '../hook/context.ts';
import { realPath, resolveParent } from '../project/checkout.ts';
import { listRuleFiles } from '../rules/rule-files.ts';
import { RULES_FOLDER } from '../rules/rule.ts';
import { listStartFolders, type SourceRange, type UnresolvedTarget } from '../shell/analysis.ts';
import { unlessUnreadable } from '../state/files.ts';
import type { Breach } from './breach.ts';
import { isWithin } from './places.ts';
import { findProject } from './reach.ts';

type Removal = {
  readonly path: string;
  readonly movedTo?: string;
  readonly range?: SourceRange;
  /** Set when only some files below the path go, which cannot be named. */
  readonly target?: UnresolvedTarget;
};

/** A rule that is gone no longer holds the agent back. Editing, adding and renaming one are free. */
export async function findRuleRemovals(context: CallContext): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const removal of listRemovals(context)) {
    const { target, movedTo, range } = removal;
    const path = unlessUnreadable(() => (target ? realPath : resolveParent)(removal.path)) ?? removal.path;
    const { root, enforcement } = findProject(context, target ? path : dirname(path));
    const folder = join(root, RULES_FOLDER);
    if (enforcement !== 'full' || !(isWithin(folder, path) || isWithin(path, folder))) continue;
    const isPicked = await matchTarget(target, path, folder);
    for (const rule of listRuleFiles(root)) {
      const file = join(root, rule.path);
      if (!isWithin(path, file) || !isPicked(file)) continue;
      const after = movedTo && unlessUnreadable(() => resolveParent(movedTo) + file.slice(path.length));
      if (after && isWithin(folder, after) && /\.md$/i.test(after)) continue;
      breaches.push({ reason: `This removes ${rule.path}: a rule that agents must follow.`, range });
    }
  }
  return breaches;
}

function listRemovals({ facts: { call, shell } }: CallContext): Removal[] {
  if (call.kind === 'edit') {
    return call.edits.flatMap((edit): Removal | [] => {
      const movedTo = edit.kind === 'patch' ? edit.moveTo : undefined;
      return edit.kind === 'delete' || movedTo ? { path: edit.path, movedTo } : [];
    });
  }
  return (shell?.effects ?? []).flatMap((effect): Removal[] => {
    if (effect.kind === 'delete') return [effect];
    if (effect.kind !== 'unknown' || effect.target?.operation !== 'delete') return [];
    const { target, range } = effect;
    return listStartFolders(target).map((path) => ({ path, target, range }));
  });
}

async function matchTarget(
  target: UnresolvedTarget | undefined,
  start: string,
  rulesFolder: string,
): Promise<(file: string) => boolean> {
  if (!target?.selection) return () => !target || isWithin(rulesFolder, start);
  const picker = (await import('../shell/selection.ts')).createPicker(target.selection, target.recursive);
  return (file) => picker?.picks(file, start) === true;
}
