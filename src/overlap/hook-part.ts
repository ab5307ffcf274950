import type { WriteTarget } from '../gates/facts.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { Reply } from '../hosts/adapter.ts';
import type { Project } from '../project/project.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { amendEditor, listOtherEditors, nameEditor, recordWrites, type Editor } from './editors.ts';

/** A path that a call is about to write, and that another agent wrote at some time. */
export type Hit = { readonly root: string; readonly path: string; readonly editor: Editor };

/** Not a gate: a warning is given once, so it must wait until the call really goes ahead. */
export const overlapPart: HookPart = { observe, beforeRun: lookForOverlap };

function observe({ event, facts, session, project }: HookContext): void {
  if (event.kind === 'session-start' || event.kind === 'session-end') {
    amendEditor(project.root, nameEditor(session), { ended: event.kind === 'session-end' });
  }
  // A command that fails may still have written.
  if (event.kind !== 'after-tool' || !facts || (event.failed && event.call.kind === 'edit')) return;
  for (const [{ root }, paths] of groupWrites(facts.writes)) recordWrites(root, session, paths);
}

async function lookForOverlap(context: CallContext): Promise<Reply | undefined> {
  const hits = [...groupWrites(context.facts.writes)].flatMap(([project, paths]) =>
    listOtherEditors(project.root, context.session).flatMap((editor): Hit[] => {
      const shared = [...editor.paths.keys()].filter((theirs) => paths.some((own) => covers(own, theirs)));
      const mayAct = shared.length > 0 && (project.onboarded || mayBeListening(socketPath()));
      return mayAct ? shared.map((path) => ({ root: project.root, path, editor })) : [];
    }),
  );
  return hits.length === 0 ? undefined : (await import('./warn.ts')).warnOfOverlap(context, hits);
}

/** A command may write or delete a whole folder. */
function covers(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

function groupWrites(writes: readonly WriteTarget[]): Map<Project, string[]> {
  const groups = new Map<Project, string[]>();
  for (const { project, relative } of writes) {
    if (!project.git || project.enforcement === 'off' || relative === '') continue;
    if (!groups.get(project)?.push(relative)) groups.set(project, [relative]);
  }
  return groups;
}
