import { basename } from 'node:path';
import { realPath } from '../../project/checkout.ts';
import type { Invocation } from '../../shell/analysis.ts';
import { statIfExists } from '../../state/files.ts';
import { DISK } from '../commands/system.ts';
import type { Hit, Line } from '../scene.ts';
import { judgePaths } from './paths.ts';
import { isIrreplaceable } from './places.ts';
import type { Step } from './steps.ts';

export const OVERWRITE_RULES = {
  file: {
    rule: 'files.overwrite',
    reason:
      'Overwrites a secret, a key, a database or a file outside the project, or empties one with uncommitted work',
    safer: 'Append, keep a copy first, or write to another name.',
  },
  disk: { rule: 'disk.overwrite', reason: 'Writes straight to a disk' },
} as const satisfies Record<string, Hit>;

const GIVES_NOTHING =
  /^(?::|true|truncate)(?: |$)|^(?:echo(?: -n)?|printf) ?$|^(?:cat|cp|dd)\b.*[ =]\/dev\/(?:null|zero|u?random)\b/;
/** `[ -f x ] ||` or `[ ! -f x ] &&`, just before the command. */
const IF_MISSING = /(?:(?<!! )-[efs] (\S+)(?: \]{1,2})? ?\|\||! -[efs] (\S+)(?: \]{1,2})? ?(?:&&|[;\n]\s*then))\s*$/;

export async function judgeOverwrites(line: Line, step: Step): Promise<Hit | undefined> {
  const writes = step.effects.flatMap((effect) => (effect.kind === 'write' ? effect : []));
  const disk = writes.find(({ path, mode }) => mode !== 'metadata' && new RegExp(`^${DISK}$`).test(path));
  if (disk) return { ...OVERWRITE_RULES.disk, details: [disk.path] };

  const lost = writes.filter(({ path, mode, source }) => {
    const stats = mode === 'replace' || (mode === 'edit' && deletesEveryLine(step.by)) ? statIfExists(path) : undefined;
    if (!stats?.isFile() || stats.size === 0 || isKept(line, step, path, source)) return false;
    return (
      isIrreplaceable(realPath(path), line.root) ||
      source === '/dev/null' ||
      mode === 'edit' ||
      isDiscarding(line, step, path)
    );
  });
  let loss = await judgePaths(
    line,
    lost.map(({ path }) => realPath(path)),
    { verb: 'Overwrites' },
  );
  for (const effect of step.by && isDiscarding(line, step, '{}') ? step.effects : []) {
    if (effect.kind === 'unknown' && effect.target?.selection)
      loss ??= await (await import('./unresolved.ts')).judgeUnresolved(line, effect.target);
  }
  return loss && { ...OVERWRITE_RULES.file, ...loss };
}

/** The write happens only where the file is missing, or the line has put the old content somewhere else. */
function isKept({ command, analysis }: Line, { range, before }: Step, path: string, source?: string): boolean {
  const tested = IF_MISSING.exec(command.slice(Math.max(0, range.start - 200), range.start));
  if (basename(tested?.[1] ?? tested?.[2] ?? '').replaceAll('"', '') === basename(path)) return true;
  const written = before.flatMap((effect) => (effect.kind === 'write' ? effect : []));
  const isFiltered =
    written.some((effect) => effect.path === source) &&
    analysis.effects.some((effect) => effect.kind === 'read' && effect.path === path);
  return isFiltered || written.some((effect) => effect.source === path && effect.path !== '/dev/null');
}

/** The file gets nothing in place of its content, or its own committed version. */
function isDiscarding({ analysis }: Line, { by, range }: Step, path: string): boolean {
  const name = basename(path);
  const discards = ({ program, args, stdinFile }: Invocation): boolean =>
    program === 'git'
      ? args[0] === 'show' && args.some((arg) => arg.includes(':') && arg.endsWith(name))
      : GIVES_NOTHING.test([program, ...args].join(' ')) ||
        (stdinFile === '/dev/null' && /^(?:tee|cat)$/.test(program));
  if (by) return discards(by);
  const writers = analysis.invocations.filter(
    (each) => each.range.start === range.start && each.range.end === range.end,
  );
  return writers.some(discards);
}

function deletesEveryLine(by: Invocation | undefined): boolean {
  return /^g?sed$/.test(by?.program ?? '') && !!by?.args.some((arg) => /^(?:1,\$|\/\.\*\/)? ?d$/.test(arg));
}
