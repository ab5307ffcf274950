import { basename, dirname } from 'node:path';
import type { WriteMode } from '../analysis.ts';
import type { ParsedOptions } from '../options.ts';
import { isFolder, isStream } from '../paths.ts';
import { joinValues, knownValue, sliceValue, type Value } from '../value.ts';
import { selectByGlob } from './name-patterns.ts';
import { distrustUnknownWords, parseValues, type ProgramTable, type Run } from './program.ts';

export const FILE_TOOLS: ProgramTable = {
  'rm grm': (run) => removeAll(run, parseValues(run.args, {}).has('-r -R --recursive')),
  'rmdir unlink': (run) => removeAll(run, false),
  'rimraf del-cli del premove': removeByGlob,
  'trash trash-put': (run) => {
    run.unknown(`runs ${run.program}`);
    removeAll(run, true);
  },
  shred,
  mkdir: makeFolders,
  touch: (run) => writeAll(run, '-d -r -t --date --reference', 'append'),
  truncate: (run) => writeAll(run, '-s -r --size --reference', 'replace'),
  'sponge dos2unix unix2dos': (run) => writeAll(run, '', 'edit'),
  'chmod chown chgrp': changeMetadata,
  'cp gcp': (run) => transfer(run, 'copy', parseValues(run.args, TRANSFER_OPTIONS)),
  'mv gmv': (run) => transfer(run, 'move', parseValues(run.args, TRANSFER_OPTIONS)),
  'ln link': (run) => transfer(run, 'link', parseValues(run.args, TRANSFER_OPTIONS)),
  install,
  dd: copyBlocks,
};

const TRANSFER_OPTIONS = { valued: '-t -S --target-directory --suffix' };

/** `cp`, `mv`, `ln` and their kin: each source lands on the last operand, or inside it if that is a folder. */
export function transfer(run: Run, verb: 'copy' | 'move' | 'link', parsed: ParsedOptions<Value>): void {
  const { operands, has, value } = parsed;
  const folder =
    value('-t --target-directory') ?? (verb === 'link' && operands.length === 1 ? knownValue('.') : undefined);
  const sources = folder ? operands : operands.slice(0, -1);
  const target = folder ?? operands.at(-1);
  if (!target || sources.length === 0) return distrustUnknownWords(run);
  const targetPath = run.resolve(target);
  const isInto =
    !has(verb === 'link' ? '-T -n --no-target-directory' : '-T --no-target-directory') &&
    (!!folder || sources.length > 1 || target.text.endsWith('/') || (!!targetPath && isFolder(run.report, targetPath)));
  const keepsExisting = verb === 'link' ? !has('-f --force') : has('-n --no-clobber') && !has('-f --force');

  for (const source of sources) {
    const name = { text: has('--parents') ? source.text : basename(source.text), known: source.known };
    const destination = isInto ? joinValues([target, knownValue('/'), name]) : target;
    const [sourcePath, destinationPath] = [run.resolve(source), run.resolve(destination)];
    if (verb === 'copy') run.read(source);
    run.write(destination, keepsExisting ? 'append' : 'replace', sourcePath);
    const isRecursive = sourcePath === undefined ? !source.selection : isFolder(run.report, sourcePath);
    if (verb === 'move')
      run.remove(source, isRecursive, targetPath && isStream(targetPath) ? undefined : (destinationPath ?? targetPath));
    if (sourcePath && destinationPath && isRecursive) run.report.folders.add(destinationPath);
  }
}

function removeAll(run: Run, recursive: boolean): void {
  for (const file of parseValues(run.args, {}).operands) run.remove(file, recursive);
  if (run.args.some(({ known, text }) => !known && text.startsWith('-'))) distrustUnknownWords(run);
}

function removeByGlob(run: Run): void {
  const { operands, has } = parseValues(run.args, {});
  run.unknown(`runs ${run.program}`);
  if (has('-d --dry-run')) return;
  for (const word of operands) if (!word.text.startsWith('!')) run.remove(selectByGlob(run, word), true);
}

function writeAll(run: Run, valued: string, mode: WriteMode): void {
  distrustUnknownWords(run);
  for (const file of parseValues(run.args, { valued }).operands) run.write(file, mode);
}

function shred(run: Run): void {
  const { operands, has } = parseValues(run.args, { valued: '-n -s --iterations --size --random-source' });
  for (const file of operands) {
    run.write(file, 'replace');
    if (has('-u --remove')) run.remove(file, false);
  }
}

function makeFolders(run: Run): void {
  const { operands, has } = parseValues(run.args, { valued: '-m --mode' });
  for (const folder of operands) {
    run.makeFolder(folder);
    let path = has('-p --parents') ? run.resolve(folder) : undefined;
    for (let level = 0; path && level < 32; level++) run.report.folders.add((path = dirname(path)));
  }
}

function changeMetadata(run: Run): void {
  // A mode such as `-x` looks like an option.
  const args = run.args.map((word) => (/^-[rwxXst]+(?:,|$)/.test(word.text) ? knownValue('mode') : word));
  const { operands, has } = parseValues(args, { valued: '--reference --from' });
  distrustUnknownWords(run);
  for (const file of operands.slice(has('--reference') ? 0 : 1)) run.write(file, 'metadata');
}

function install(run: Run): void {
  const parsed = parseValues(run.args, { valued: `${TRANSFER_OPTIONS.valued} -m -o -g --mode --owner --group` });
  if (parsed.has('-d --directory')) for (const folder of parsed.operands) run.makeFolder(folder);
  else transfer(run, 'copy', parsed);
}

function copyBlocks(run: Run): void {
  const keepsRest = run.args.some(({ text }) => /^conv=.*notrunc/.test(text));
  distrustUnknownWords(run);
  for (const word of run.args) {
    if (word.text.startsWith('if=')) run.read(sliceValue(word, 3));
    if (word.text.startsWith('of=')) run.write(sliceValue(word, 3), keepsRest ? 'edit' : 'replace');
  }
}
