import { joinValues, knownValue, UNKNOWN_OUTPUT } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { runAwk } from './awk.ts';
import { distrustUnknownWords, parseValues, type ProgramRule, type ProgramTable, type Run } from './program.ts';
import { runSed } from './sed.ts';

const GREP: ProgramRule = {
  operands: 'read',
  patternUnless: '-e -f --regexp --file',
  valued:
    '-e -m -A -B -C -d -D --regexp --max-count --after-context --before-context --context --include --exclude --exclude-dir --label --binary-files --directories --devices',
  reads: '-f --file --exclude-from',
  flags: '--binary',
  filters: true,
};

const RIPGREP: ProgramRule = {
  ...GREP,
  valued:
    '-e -m -A -B -C -d -E -g -j -M -r -t -T --regexp --max-count --after-context --before-context --context --glob --iglob --type --type-not --type-add --replace --threads --max-depth --max-columns --max-filesize --encoding --engine --sort --sortr --color --colors --pre --pre-glob --hostname-bin',
  reads: '-f --file --ignore-file',
  flags: '--ignore --files',
  unsafe: '--pre --hostname-bin',
  filters: false,
};

export const TEXT_TOOLS: ProgramTable = {
  cat: concatenate,
  'head tail': { operands: 'read', valued: '-n -c -s --lines --bytes --pid', filters: true },
  'grep egrep fgrep zgrep ggrep': (run) => search(run, GREP),
  rg: (run) => search(run, RIPGREP),
  'ag ack': { operands: 'read', patternUnless: '-g', valued: '-A -B -C -G -g -m', unsafe: '--pager --output --ackrc' },
  'sed gsed': runSed,
  'awk gawk mawk nawk': runAwk,
  sort: {
    operands: 'read',
    valued: '-k -t -S -T --key --field-separator --buffer-size --temporary-directory --parallel',
    reads: '--files0-from',
    writes: '-o --output',
    unsafe: '--compress-program',
    filters: true,
  },
  uniq: (run) => convert(run, '-f -s -w --skip-fields --skip-chars --check-chars'),
  xxd: (run) => convert(run, '-c -g -l -o -s -n'),
  tee: copyInput,
  'base64 base32': encode,
  cut: { operands: 'read', valued: '-b -c -d -f --bytes --characters --delimiter --fields --output-delimiter' },
  'tac rev comm cmp strings zcat bzcat xzcat expand unexpand more': { operands: 'read' },
  'nl fold fmt': { operands: 'read', valued: '-b -n -v -w' },
  'paste join column': { operands: 'read', valued: '-d -1 -2 -j -o' },
  'od hexdump': { operands: 'read', valued: '-A -t -N -j -n -e' },
  shuf: { operands: 'read', valued: '-n -i', writes: '-o --output', filters: true },
  iconv: { operands: 'read', valued: '-f -t --from-code --to-code', writes: '-o --output' },
  'less bat batcat vi vim nvim nano view': { operands: 'read', opaque: true },
  'tr bc': {},
  diff: { operands: 'read', valued: '-U -C -I -x -F -W -L --exclude --label', reads: '-X --from-file --to-file' },
  jq: queryJson,
  yq: queryYaml,
};

function concatenate(run: Run): void {
  const { operands, options } = applyRule(run, { operands: 'read' });
  if (options.length === 0)
    run.print(joinValues((operands.length > 0 ? operands : [knownValue('-')]).map(run.contentOf)));
}

function search(run: Run, rule: ProgramRule): void {
  const listsFiles = run.args.some(({ text }) => text === '--files');
  const { operands, has } = applyRule(run, listsFiles ? { ...rule, operands: 'list', patternUnless: undefined } : rule);
  const isRecursive = rule === RIPGREP ? !run.stdin : has('-r -R --recursive');
  if (isRecursive && operands.length <= (has(rule.patternUnless ?? '') ? 0 : 1)) run.read(knownValue('.'));
}

/** `uniq input output`. */
function convert(run: Run, valued: string): void {
  const [input, output] = parseValues(run.args, { valued }).operands;
  distrustUnknownWords(run);
  if (input) run.read(input);
  if (input?.known === false) run.unknown(`runs ${run.program}, which writes its second file`);
  if (output && output.text !== '-') run.write(output, 'replace');
}

function copyInput(run: Run): void {
  const { operands, has } = parseValues(run.args, {});
  const appends = has('-a --append');
  for (const file of operands) {
    run.write(file, appends ? 'append' : 'replace');
    const path = run.resolve(file);
    if (path && run.stdin && !appends) run.report.contents.set(path, run.stdin);
  }
  run.print(run.stdin ?? UNKNOWN_OUTPUT);
}

function encode(run: Run): void {
  const rule = { operands: 'read', valued: '-w -b --wrap', writes: '-o --output' } as const;
  const { operands, has } = applyRule(run, rule);
  if (run.program === 'base64' && has('-d -D --decode') && operands.length === 0 && run.stdin?.known) {
    run.print(knownValue(Buffer.from(run.stdin.text, 'base64').toString()));
  }
}

function queryJson(run: Run): void {
  // These options take a name and then a value or a file.
  const isPair = (index: number, names: RegExp): boolean => names.test(run.args[index]?.text ?? '');
  const args = run.args.filter((word, index) => {
    if (isPair(index - 2, /^--(?:slurp|raw)file$/)) run.read(word);
    return ![0, 1, 2].some((back) => isPair(index - back, /^--(?:arg|argjson|slurpfile|rawfile)$/));
  });
  applyRule({ ...run, args }, { operands: 'read', patternUnless: '-f --from-file', valued: '-L --indent' });
}

function queryYaml(run: Run): void {
  const args = /^(?:e|ea|eval|eval-all)$/.test(run.args[0]?.text ?? '') ? run.args.slice(1) : run.args;
  const rule = { valued: '-o -p -I --output-format --input-format --indent', unsafe: '-s --split-exp --from-file' };
  const { operands, has } = applyRule({ ...run, args }, rule);
  if (/\b(?:system|load\w*)\s*\(/.test(operands[0]?.text ?? '')) run.unknown('runs yq with access to other files');
  for (const file of operands.slice(operands.length > 1 || run.stdin ? 1 : 0)) {
    run.read(file);
    if (has('-i --inplace --in-place')) run.write(file, 'edit');
  }
}
