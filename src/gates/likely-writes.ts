import { basename, join } from 'node:path';
import { isLitter, keepsOnlyLitter } from '../guard/files/kinds.ts';
import type { HookContext } from '../hook/context.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import { findProject } from '../protection/reach.ts';
import { listStartFolders, type Selection, type ShellAnalysis, type UnresolvedTarget } from '../shell/analysis.ts';
import { isSourcePath } from '../stages/source-path.ts';
import { unlessUnreadable } from '../state/files.ts';
import type { WriteTarget } from './facts.ts';
import { holdsSource, walkFiles } from './folder-files.ts';

/** Far more than the fast lane takes, and few enough to look at each. */
const MAX_FILES = 200;

/** The source files that a command may change without naming them, as `find src -delete` and `> src/$name` do. */
export async function listLikelyWrites(context: HookContext, shell: ShellAnalysis): Promise<WriteTarget[]> {
  const writes: WriteTarget[] = [];
  for (const effect of shell.effects) {
    if (effect.kind !== 'unknown' || !effect.target) continue;
    const { target, range } = effect;
    const { selection, recursive } = target;
    if (selection && shell.invocations.some(keepsOnlyLitter)) continue;
    for (const start of listStartFolders(target)) {
      const place = locateFolder(context, start);
      if (!place) continue;
      const { project } = place;
      const files = selection ? await listSelected(place, selection, recursive) : nameStandIn(place, target);
      const source = files.filter((file) => isSourcePath(file) && !file.split('/').some(isLitter)).slice(0, MAX_FILES);
      writes.push(...source.map((relative) => ({ path: join(project.root, relative), project, relative, range })));
    }
  }
  return writes;
}

/** `folder` is from the project's root, and empty for the root itself. */
type Place = { readonly project: Project; readonly folder: string };

function locateFolder(context: HookContext, start: string): Place | undefined {
  const path = unlessUnreadable(() => realPath(start)) ?? start;
  const project = findProject(context, path);
  const folder = pathInside(project.root, path);
  return project.enforcement === 'full' && folder !== undefined ? { project, folder } : undefined;
}

async function listSelected(place: Place, selection: Selection, recursive: boolean): Promise<string[]> {
  const { root } = place.project;
  const picker = (await import('../shell/selection.ts')).createPicker(selection, recursive);
  if (!picker) return [];
  return (await listUnignored(place)).filter((file) => picker.picks(join(root, file), join(root, place.folder)));
}

async function listUnignored({ project: { root, git }, folder }: Place): Promise<string[]> {
  const { splitEntries, tryGit } = await import('../git/run-git.ts');
  const args = ['--literal-pathspecs', 'ls-files', '-z', '-co', '--exclude-standard', '--', folder || '.'];
  const output = git && (await tryGit(root, args));
  return output === undefined ? walkFiles(root, folder).files : splitEntries(output);
}

/** The word as written stands for the file, where its ending or its folder says what kind that is. */
function nameStandIn({ project, folder }: Place, { text }: UnresolvedTarget): string[] {
  const name = basename(text);
  const isPlain = /\.\w+$/.test(name) || (folder !== '' && holdsSource(project.root, folder));
  return isPlain ? [folder ? `${folder}/${name}` : name] : [];
}
