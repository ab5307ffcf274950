import { knownValue, type Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { distrustUnknownWords, parseValues, type ProgramTable, type Run } from './program.ts';

export const ARCHIVES: ProgramTable = {
  'tar gtar bsdtar': runTar,
  unzip: runUnzip,
  zip: runZip,
  'gzip gunzip': (run) => compress(run, '.gz'),
  'bzip2 bunzip2': (run) => compress(run, '.bz2'),
  'xz unxz': (run) => compress(run, '.xz'),
  zipinfo: { operands: 'list' },
};

function runTar(run: Run): void {
  // The first word is a cluster of options even without a dash.
  const args = run.args.map((word, index) =>
    index === 0 && /^\w+$/.test(word.text) ? knownValue(`-${word.text}`) : word,
  );
  const valued = '-f -C -T -X -I --file --directory --files-from --exclude --strip-components';
  const { operands, options, has, value } = parseValues(args, { valued });
  const archive = value('-f --file') ?? knownValue('-');
  const inside = run.inFolder(value('-C --directory'));
  const onlyLists = options.every(({ name }) => /^-[tvfzjJ]$|^--(?:list|file|verbose|gzip)$/.test(name));
  // A colon names another host.
  if (!onlyLists || archive.text.includes(':')) run.unknown('runs tar');
  distrustUnknownWords(run);
  if (has('-c -r -u --create --append --update')) {
    if (archive.text !== '-') run.write(archive, has('-c --create') ? 'replace' : 'append');
    for (const file of operands) {
      inside.read(file);
      if (has('--remove-files')) inside.remove(file, true, run.resolve(archive));
    }
  } else run.read(archive);
}

function runUnzip(run: Run): void {
  const { operands, options, has } = parseValues(run.args, { valued: '-d -P' });
  if (operands[0]) run.read(operands[0]);
  if (!has('-l -p -t -v') || !options.every(({ name }) => /^-[lptvq]$/.test(name))) run.unknown('unpacks an archive');
  else distrustUnknownWords(run);
}

function runZip(run: Run): void {
  const end = run.args.findIndex(({ text }) => text === '-x');
  const args = end < 0 ? run.args : run.args.slice(0, end);
  const [archive, ...files] = applyRule({ ...run, args }, { valued: '-P', opaque: true }).operands;
  if (archive && archive.text !== '-') run.write(archive, 'edit');
  for (const file of files) run.read(file);
}

/** Each file is replaced by its packed or unpacked twin. */
function compress(run: Run, extension: string): void {
  const { operands, has } = applyRule(run, {
    operands: 'read',
    valued: '-S -T',
    unsafe: '-r -S --recursive --suffix --files --files0',
  });
  if (has('-c -l -t --stdout --list --test')) return;
  const unpacks = run.program.includes('un') || has('-d --decompress');
  for (const file of operands.filter(({ text }) => text !== '-')) {
    const text = unpacks ? file.text.replace(/\.\w+$/, '') : file.text + extension;
    const twin: Value = { text, known: file.known };
    run.write(twin, has('-f --force') ? 'replace' : 'append', run.resolve(file));
    if (!has('-k --keep')) run.remove(file, false, run.resolve(twin));
  }
}
