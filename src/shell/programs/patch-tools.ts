import { basename } from 'node:path';
import { parsePatch } from '../../edits/parse-patch.ts';
import { readSmallFile } from '../paths.ts';
import { knownValue, unknownValue, type Value } from '../value.ts';
import { decodeEscapes } from './printing.ts';
import { distrustUnknownWords, parseValues, type ProgramTable, type Run } from './program.ts';

export const PATCH_TOOLS: ProgramTable = { 'patch gpatch': runPatch, 'apply_patch applypatch': runApplyPatch };

const PATCHED_FILES = unknownValue('the files in a patch');

export function runGitApply(run: Run): void {
  const { operands, has, value } = parseValues(run.args, {
    valued: '-p -C --directory --exclude --include --whitespace',
  });
  for (const file of operands) run.read(file);
  distrustUnknownWords(run);
  if (has('--build-fake-ancestor --cached')) return run.unknown('changes the index');
  if (has('--check --stat --numstat --summary') && !has('--apply')) return;
  for (const file of operands.length > 0 ? operands : [knownValue('-')]) {
    const strip = Number(value('-p')?.text ?? 1);
    recordDiff(run.inFolder(value('--directory')), readPatch(run, file), strip, has('-R --reverse'));
  }
}

function runPatch(given: Run): void {
  const valued = '-p -i -o -d -r -B -F -V -z -D --strip --input --output --directory --reject-file --fuzz --suffix';
  const { operands, has, value } = parseValues(given.args, { valued });
  const run = given.inFolder(value('-d --directory'));
  const file = value('-i --input') ?? operands[1] ?? knownValue('-');
  const target = value('-o --output') ?? operands[0];
  run.read(file);
  if (has('--dry-run') && !has('-o --output')) return distrustUnknownWords(run);
  if (target) return run.write(target, 'edit');
  const strip = value('-p --strip');
  recordDiff(run, readPatch(run, file), strip && Number(strip.text), has('-R --reverse'));
}

function runApplyPatch(run: Run): void {
  const { cwd } = run.scope;
  const patch = readPatch(run, run.args[0] ? { ...run.args[0], content: run.args[0] } : knownValue('-'));
  try {
    for (const edit of parsePatch(patch, cwd ?? '/')) {
      const file = { text: edit.path, known: cwd !== undefined };
      const moveTo = edit.kind === 'patch' ? edit.moveTo : undefined;
      if (moveTo) run.write({ ...file, text: moveTo }, 'replace', edit.path);
      if (edit.kind === 'delete' || moveTo) run.remove(file, false, moveTo);
      else run.write(file, edit.kind === 'write' ? 'replace' : 'edit');
    }
  } catch {
    run.write(PATCHED_FILES, 'edit');
  }
}

/** From the line itself if it gives the text, and otherwise from the disk. */
function readPatch(run: Run, source: Value): string {
  const { text, file } = run.contentOf(source);
  return readSmallFile(file) ?? text;
}

/** Without a number of folders to strip, `patch` uses the bare file name. */
function recordDiff(run: Run, diff: string, strip: number | undefined, isReversed: boolean): void {
  const toFile = (header: string, count = strip): Value | undefined => {
    const name = header.startsWith('"') ? unquote(header) : (header.split('\t')[0] ?? '').trimEnd();
    if (name === '/dev/null') return undefined;
    return knownValue(count === undefined ? basename(name) : name.split(/\/+/).slice(count).join('/') || name);
  };
  const changes = [
    ...[...diff.matchAll(/^(?:---|\*\*\*) (.+)\r?\n(?:\+\+\+|---) (.+)\r?\n(?:@@|\*{15})/gm)].map(
      ([, from = '', to = '']) => [toFile(from), toFile(to)],
    ),
    // Mode changes, binary files and pure renames have only this header.
    ...[...diff.matchAll(/^diff --git ("[^"]+"|\S+) (.+)\r?\n(deleted file)?/gm)].map(
      ([, from = '', to = '', deleted]) =>
        to.startsWith('"') || !to.includes(' ') ? [toFile(from), deleted ? undefined : toFile(to)] : [],
    ),
  ].filter((change) => change.length > 0);
  if (changes.length === 0) run.write(PATCHED_FILES, 'edit');
  for (const [from, to] of changes.map((change) => (isReversed ? change.toReversed() : change))) {
    if (to) run.write(to, 'edit');
    else if (from) run.remove(from, false);
  }
  for (const [, from = '', to = ''] of diff.matchAll(/^rename from (.+)\r?\nrename to (.+)/gm)) {
    const [source, target] = (isReversed ? [to, from] : [from, to]).map((name) => toFile(name, 0));
    if (target) run.write(target, 'edit');
    if (source) run.remove(source, false, target && run.resolve(target));
  }
}

/** git writes the bytes of other characters in octal. */
function unquote(header: string): string {
  return Buffer.from(decodeEscapes(header.slice(1, header.lastIndexOf('"'))), 'latin1').toString();
}
