import { diffArrays } from 'diff';
import type { Contents } from './overlay.ts';
import type { ScriptFinding } from './run-script.ts';

const MAX_CHANGED_LINES = 2000;

/** What one script found in one state of the changed files. */
export type Judged = { readonly contents: Contents; readonly findings: readonly ScriptFinding[] };

type Line = { readonly text: string; readonly stretch: number };
type Side = 'before' | 'after';
type MakeKey = (finding: ScriptFinding, side: Side) => unknown[] | undefined;

/** The findings that a change adds. Each earlier finding excuses at most one later one. */
export function findAdded(before: Judged, after: Judged): ScriptFinding[] {
  const sides = { before, after };
  const files = new Map<string, Record<Side, Line[]>>();
  const lineOf = ({ file, line = 0 }: ScriptFinding, side: Side): Line | undefined => {
    if (!files.has(file)) files.set(file, alignLines(before.contents.get(file), after.contents.get(file)));
    return files.get(file)?.[side][line - 1];
  };
  const isOnlyOn = (side: Side, file: string): boolean =>
    sides[side].contents.get(file) !== undefined &&
    sides[side === 'before' ? 'after' : 'before'].contents.get(file) === undefined;

  const likenesses: MakeKey[] = [
    // The same line in the same place, then anywhere in the file, then rewritten where it stood.
    (finding, side) => [finding.file, lineOf(finding, side)],
    (finding, side) => [finding.file, lineOf(finding, side)?.text],
    (finding, side) => [finding.file, lineOf(finding, side)?.stretch],
    // The file was renamed.
    (finding, side) => (isOnlyOn(side, finding.file) ? [lineOf(finding, side)?.text] : undefined),
  ];
  let left: Record<Side, readonly ScriptFinding[]> = { before: before.findings, after: after.findings };
  for (const likeness of likenesses) left = dropPairs(left, likeness);
  return [...left.after];
}

function dropPairs(left: Record<Side, readonly ScriptFinding[]>, likeness: MakeKey): Record<Side, ScriptFinding[]> {
  const keyOf = (finding: ScriptFinding, side: Side): string => {
    // Messages quote line numbers and counts, which a harmless edit changes.
    const wording = finding.message.replaceAll(finding.file, '').replace(/\d+/g, '0');
    return JSON.stringify([wording, likeness(finding, side) ?? side]);
  };
  const earlier = new Map<string, ScriptFinding[]>();
  for (const finding of left.before) {
    const key = keyOf(finding, 'before');
    if (!earlier.get(key)?.push(finding)) earlier.set(key, [finding]);
  }
  const after = left.after.filter((finding) => !earlier.get(keyOf(finding, 'after'))?.shift());
  return { before: [...earlier.values()].flat(), after };
}

/** Numbers the stretches of a file, kept and changed by turns, alike on both sides. */
function alignLines(before: string | undefined, after: string | undefined): Record<Side, Line[]> {
  const split = (text: string | undefined): string[] => text?.split('\n').map((line) => line.trim()) ?? [];
  const parts = diffArrays(split(before), split(after), { maxEditLength: MAX_CHANGED_LINES }) ?? [
    { value: split(before), removed: true, added: false },
    { value: split(after), removed: false, added: true },
  ];
  const lines: Record<Side, Line[]> = { before: [], after: [] };
  let kept = 0;
  for (const { value, added, removed } of parts) {
    const stretch = added || removed ? 2 * kept : 2 * kept++ + 1;
    for (const text of value) {
      if (!added) lines.before.push({ text, stretch });
      if (!removed) lines.after.push({ text, stretch });
    }
  }
  return lines;
}
