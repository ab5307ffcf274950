import { proposeEdit, proposeEdits } from '../../edits/propose.ts';
import type { FileEdit } from '../../edits/file-edit.ts';
import type { CallFacts, WriteTarget } from '../../gates/facts.ts';
import { realPath } from '../../project/checkout.ts';
import type { ShellAnalysis } from '../../shell/analysis.ts';
import type { Change } from './judge-change.ts';

/** What a call would do to some of the files that it writes, as far as that can be known before it runs. */
export function foreseeChange({ call, shell }: CallFacts, targets: readonly WriteTarget[]): Change {
  const edits = call.kind === 'edit' ? call.edits : shell ? foreseeShellWrite(shell) : [];
  const before = new Map<string, string | undefined>();
  const after = new Map<string, string | undefined>();
  const note = (path: string, content: string | undefined): void => {
    const real = realPath(path);
    const target = targets.find((known) => known.path === real);
    if (!target) return;
    if (!before.has(target.relative)) before.set(target.relative, readCurrent(real));
    after.set(target.relative, content);
  };
  for (const { edit, after: content } of proposeEdits(edits)) {
    const movedTo = edit.kind === 'patch' ? edit.moveTo : undefined;
    if (movedTo) note(edit.path, undefined);
    note(movedTo ?? edit.path, content);
  }
  return { before, after, isOnDisk: false };
}

/** One literal text sent to one file: a heredoc through `cat` or `tee`, or a plain `echo`. */
function foreseeShellWrite({ invocations, effects, unparsed }: ShellAnalysis): FileEdit[] {
  const [run, ...otherRuns] = invocations.filter(({ program }) => program !== 'cd' && program !== 'mkdir');
  const [write, ...otherEffects] = effects.filter(({ kind }) => kind !== 'make-folder');
  if (unparsed || !run || run.dynamic || write?.kind !== 'write' || otherRuns.length + otherEffects.length > 0)
    return [];
  const copiesInput = run.program === 'tee' || (run.program === 'cat' && run.args.length === 0);
  const isPlainEcho = run.program === 'echo' && !run.args.some((word) => /^-|\\/.test(word));
  const text = copiesInput ? run.stdin : isPlainEcho ? `${run.args.join(' ')}\n` : undefined;
  if (text === undefined) return [];
  const kept = write.mode === 'append' ? (readCurrent(write.path) ?? '') : '';
  return [{ kind: 'write', path: write.path, content: kept + text }];
}

function readCurrent(path: string): string | undefined {
  return proposeEdit({ kind: 'delete', path }).before;
}
