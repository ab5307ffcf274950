import { dirname } from 'node:path';
import { listEditedPaths } from '../edits/file-edit.ts';
import type { HookContext } from '../hook/context.ts';
import type { ToolCall } from '../hosts/event.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import type { ShellAnalysis, SourceRange } from '../shell/analysis.ts';

/** A file or folder that a call writes or deletes. */
export type WriteTarget = {
  /** Absolute, with links followed. */
  readonly path: string;
  /** The project that holds it, which need not be the agent's. */
  readonly project: Project;
  /** From that project's root, with forward slashes. */
  readonly relative: string;
  /** For a shell command, the part that writes it. */
  readonly range?: SourceRange;
};

/** What is known about a tool call. Edit tools and shell commands give the same `writes`. */
export type CallFacts = {
  readonly call: ToolCall;
  readonly shell?: ShellAnalysis;
  readonly writes: readonly WriteTarget[];
};

export async function gatherFacts(context: HookContext, call: ToolCall): Promise<CallFacts> {
  const toTarget = (path: string, range?: SourceRange): WriteTarget => ({ ...locate(context, path), range });
  if (call.kind === 'edit') return { call, writes: listEditedPaths(call.edits).map((path) => toTarget(path)) };
  if (call.kind !== 'shell') return { call, writes: [] };
  const shell = (await import('../shell/analyze.ts')).analyzeCommand(call.command, call.cwd);
  const writes = shell.effects.flatMap((effect) =>
    effect.kind === 'write' || effect.kind === 'delete' ? [toTarget(effect.path, effect.range)] : [],
  );
  return { call, shell, writes };
}

function locate(context: HookContext, given: string): WriteTarget {
  const within = (project: Project, path: string): WriteTarget => ({
    path,
    project,
    relative: pathInside(project.root, path) ?? path,
  });
  try {
    const path = realPath(given);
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
