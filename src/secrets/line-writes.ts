import type { Invocation, ShellAnalysis, SourceRange } from '../shell/analysis.ts';
import { readScannable } from './read-file.ts';

/** What a line puts in a file, as far as its own text and the files that it copies tell. */
export type LineWrite = { readonly path: string; readonly text: string; readonly replaces: boolean };

/** Programs whose arguments end up in what they write. */
const WRITES_ITS_WORDS = /^(?:echo|printf|g?sed|perl|g?awk|jq|yq|apply_patch)$/;

/** The writes that come before one program of a line. */
export function listLineWrites({ effects, invocations }: ShellAnalysis, later: Invocation): LineWrite[] {
  const earlier = invocations.slice(0, invocations.indexOf(later));
  const writes = new Map<string, LineWrite>();
  const readNow = (path: string): string => writes.get(path)?.text ?? readScannable(path).text;
  for (const effect of effects) {
    if (effect.kind !== 'write' || effect.mode === 'metadata') continue;
    const { path, mode, source, range } = effect;
    const writers = earlier.filter((invocation) => isWithin(invocation.range, range));
    if (writers.length === 0) continue;
    const inputs = effects.flatMap((read) =>
      read.kind === 'read' && read.path !== path && isWithin(read.range, range) ? read.path : [],
    );
    const texts = source ? [readNow(source)] : [...writers.flatMap(listOwnText), ...inputs.map(readNow)];
    // Only then is it certain that nothing of the old content is left.
    const replaces = mode === 'replace' && writers.every(({ program }) => /^(?:echo|printf|cat|cp)$/.test(program));
    const kept = replaces ? [] : (writes.get(path)?.text ?? []);
    writes.set(path, { path, text: [kept, texts].flat().join('\n'), replaces });
  }
  return [...writes.values()];
}

function listOwnText({ program, args, stdin }: Invocation): string[] {
  const words = WRITES_ITS_WORDS.test(program) ? [args.join(' ').replaceAll('\\n', '\n')] : [];
  return stdin === undefined ? words : [...words, stdin];
}

function isWithin(inner: SourceRange, outer: SourceRange): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}
