import { resolve } from 'node:path';
import type { ToolCall } from '../hosts/event.ts';
import { listSearchPatterns } from '../hosts/search-patterns.ts';
import type { Invocation, ShellAnalysis, SourceRange } from '../shell/analysis.ts';
import { isKeyFile } from './key-files.ts';

/** An absolute path, or a pattern for some, whose content a call would get. */
export type Read = { readonly path: string; readonly range?: SourceRange };

const NAME_FILTER = /^(?:--include|--i?glob|-g)(?:=(.+))?$/;

export function listShellReads({ effects, invocations }: ShellAnalysis): Read[] {
  const reads = effects.flatMap((effect) =>
    effect.kind === 'read' && !isLoadedAsEnvironment(effect.path, invocations[effect.invocation ?? -1]) ? effect : [],
  );
  // A copy that is itself a key file stays behind the same gate.
  const isBackup = ({ path, range }: Read): boolean =>
    effects.some(
      (copy) =>
        copy.kind === 'write' && copy.source === path && copy.range.start === range?.start && isKeyFile(copy.path),
    );
  return [...reads.filter((read) => !isBackup(read)), ...invocations.flatMap(listFiltered)];
}

export function listToolReads(call: ToolCall, cwd: string): Read[] {
  if (call.kind === 'read') return [call];
  return listSearchPatterns(call).flatMap((pattern) => resolvePatterns(cwd, pattern));
}

/** `node --env-file=.env` gives the file to a program, as most programs' own start-up does, and not to the agent. */
function isLoadedAsEnvironment(path: string, { args = [], cwd = '/' }: Partial<Invocation> = {}): boolean {
  return args.some((arg, index) => {
    const option = /^--env-file(?:-if-exists)?(?:=(.+))?$/.exec(arg);
    return option !== null && resolve(cwd, option[1] ?? args[index + 1] ?? '') === path;
  });
}

/** `grep -r --include=.env` reads a folder, but is aimed at those files. */
function listFiltered({ program, args, cwd = '/', range, remote }: Invocation): Read[] {
  if (remote || !/^(?:e?grep|rg)$/.test(program) || args.some((arg) => /^(?:--files|-r?lr?$)/.test(arg))) return [];
  return args.flatMap((arg, index) => {
    const filter = NAME_FILTER.exec(arg);
    return filter ? resolvePatterns(cwd, filter[1] ?? args[index + 1] ?? '').map(({ path }) => ({ path, range })) : [];
  });
}

function resolvePatterns(cwd: string, pattern: string): Read[] {
  if (pattern.startsWith('!')) return [];
  const [, start = '', options, end = ''] = /^([^{]*)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  const patterns = options?.split(',').map((option) => start + option + end) ?? [pattern];
  return patterns.map((each) => ({ path: resolve(cwd, each) }));
}
