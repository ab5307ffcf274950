import { dirname } from 'node:path';
import { listEditedPaths } from '../edits/file-edit.ts';
import type { HookContext } from '../hook/context.ts';
import type { ToolCall } from '../hosts/event.ts';
import { isHostPlanFile } from '../hosts/plan-files.ts';
import { pathInside, realPath, resolveParent } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import type { ShellAnalysis, SourceRange } from '../shell/analysis.ts';

/** A file or folder that a call writes or deletes. */
export type WriteTarget = {
  /** Absolute, with links followed, except for a link that is itself deleted. */
  readonly path: string;
  /** The project that holds it, which need not be the agent's. */
  readonly project: Project;
  /** From that project's root, with forward slashes. */
  readonly relative: string;
  readonly isDeleted?: boolean;
  /** A deleted folder that holds only documents, or nothing. */
  readonly isSourceFree?: boolean;
  /** For a shell command, the part that writes it. */
  readonly range?: SourceRange;
};

/** What is known about a tool call. Edit tools and shell commands give the same `writes`. */
export type CallFacts = {
  readonly call: ToolCall;
  readonly shell?: ShellAnalysis;
  readonly writes: readonly WriteTarget[];
  /** Source files that a command may change without naming them. They meet the gates, but prove no authorship. */
  readonly likelyWrites?: readonly WriteTarget[];
};

export async function gatherFacts(context: HookContext, call: ToolCall): Promise<CallFacts> {
  if (call.kind === 'edit') {
    const writes = call.edits.flatMap((edit) =>
      listEditedPaths([edit]).map((path) => locate(context, path, edit.kind === 'delete')),
    );
    return { call, writes };
  }
  if (call.kind !== 'shell') return { call, writes: [] };
  const shell = (await import('../shell/analyze.ts')).analyzeCommand(call.command, call.cwd);
  const named = shell.effects.flatMap((effect) =>
    effect.kind === 'write' || effect.kind === 'delete'
      ? [{ ...locate(context, effect.path, effect.kind === 'delete'), range: effect.range }]
      : [],
  );
  const deletesFolder = shell.effects.some((effect) => effect.kind === 'delete' && effect.recursive);
  const writes = deletesFolder ? (await import('./folder-files.ts')).markSourceFree(named) : named;
  if (!shell.effects.some((effect) => effect.kind === 'unknown' && effect.target)) return { call, shell, writes };
  const { listLikelyWrites } = await import('./likely-writes.ts');
  return { call, shell, writes, likelyWrites: await listLikelyWrites(context, shell) };
}

/** What the gates on edits look at. A host's own plan file is no edit of the project. */
export function listGatedWrites({ writes, likelyWrites = [] }: CallFacts): WriteTarget[] {
  return [...writes, ...likelyWrites].filter(({ path }) => !isHostPlanFile(path));
}

function locate(context: HookContext, given: string, isDeleted: boolean): WriteTarget {
  const within = (project: Project, path: string): WriteTarget => ({
    path,
    project,
    relative: pathInside(project.root, path) ?? path,
    isDeleted,
  });
  try {
    const path = isDeleted ? resolveParent(given) : realPath(given);
    return within(context.projectAt(dirname(path)), path);
  } catch {
    // One path that cannot be looked at must not take the gates off the rest of the call.
    return within(context.project, given);
  }
}

/** The writes in each project whose gates are on. */
export function groupGuardedWrites(writes: readonly WriteTarget[]): Map<Project, WriteTarget[]> {
  const groups = new Map<Project, WriteTarget[]>();
  for (const target of writes.filter(({ project }) => project.enforcement === 'full')) {
    if (!groups.get(target.project)?.push(target)) groups.set(target.project, [target]);
  }
  return groups;
}
