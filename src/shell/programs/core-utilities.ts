import { basename, dirname, join } from 'node:path';
import { followLinks } from '../paths.ts';
import { joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { checkSubscripts } from '../variables.ts';
import { applyRule } from './apply-rule.ts';
import { formatEcho, formatPrintf } from './printing.ts';
import { parseValues, type ProgramTable, type Run } from './program.ts';

export const CORE_UTILITIES: ProgramTable = {
  'true false : sleep wait': (run) => run.print(knownValue('')),
  'test [': (run) => {
    checkSubscripts(run, run.args);
    run.print(knownValue(''));
  },
  echo: (run) => run.print(formatEcho(run.args)),
  printf: (run) => run.print(formatPrintf(run.args)),
  pwd: (run) => printPath(run, run.scope.cwd),
  dirname: (run) => printFromOperand(run, (path) => dirname(path)),
  basename: (run) => printFromOperand(run, (path) => basename(path, run.args[1]?.text)),
  'realpath readlink': printRealPath,
  which: ({ args: [name], print }) => print(name?.known && name.text[0] !== '-' ? locateProgram(name) : UNKNOWN_OUTPUT),
  mktemp: makeTemporary,
  'ls dir vdir': { operands: 'list', valued: '-I -w --ignore --hide --width --sort --time-style', flags: '--time' },
  'eza exa lsd': { operands: 'list', valued: '-L -I -s --level --ignore-glob --sort' },
  tree: { operands: 'list', valued: '-L -I -P --filelimit --charset', writes: '-o', unsafe: '-R' },
  stat: { operands: 'list', valued: '-c --format --printf' },
  'du df': { operands: 'list', valued: '-d -B -t --max-depth --exclude', reads: '-X --files0-from' },
  wc: { operands: 'list', reads: '--files0-from' },
  file: { operands: 'list', valued: '-m -e -F -P', reads: '-f --files-from', unsafe: '-C --compile' },
  'md5sum md5 sha1sum sha256sum sha512sum shasum cksum b2sum': { operands: 'list', valued: '-a' },
  date: showDate,
  hostname: { maxOperands: 0, unsafe: '-F -b --file --boot' },
  'whoami id groups uname arch nproc uptime free locale tty getconf sw_vers lscpu lsblk lsb_release who w cal': {},
  'ps pgrep pidof lsof netstat printenv type whereis seq expr yes dirs jobs help clear vm_stat': {},
  ss: { unsafe: '-K -D --kill --diag' },
  sysctl: (run) => {
    applyRule(run, { unsafe: '-w -p -f --write --load --system' });
    if (run.args.some(({ text }) => text.includes('='))) run.unknown('changes a kernel setting');
  },
  systemctl: { reports: 'status is-active is-enabled list-units list-unit-files show cat', unsafe: '-H --host' },
};

/** The folder is not known, but the program's name is what matters. */
function locateProgram({ text }: Value): Value {
  return knownValue(`${text.includes('/') ? text : `/usr/bin/${text}`}\n`);
}

function printPath(run: Run, path: string | undefined): void {
  if (path !== undefined) run.print(knownValue(`${path}\n`));
}

function printFromOperand(run: Run, change: (path: string) => string): void {
  const { text, known } = joinValues(run.args, ' ');
  const limit = run.program === 'basename' ? 2 : 1;
  if (known && !text.startsWith('-') && run.args[0] && run.args.length <= limit)
    printPath(run, change(run.args[0].text));
}

function printRealPath(run: Run): void {
  const { operands, options, has } = applyRule(run, { operands: 'list' });
  const isCanonical = run.program === 'realpath' ? options.length === 0 : has('-f');
  const path = isCanonical && operands.length === 1 && operands[0] ? run.resolve(operands[0]) : undefined;
  printPath(run, path && (followLinks(path) ?? path));
}

function showDate(run: Run): void {
  const { operands, has } = applyRule(run, {
    valued: '-d -r -v --date',
    attached: '-I',
    reads: '-f --file',
    unsafe: '-s --set',
  });
  if (!has('-j') && operands.some(({ text }) => !text.startsWith('+'))) run.unknown('sets the clock');
}

/** Prints the template as it is: no file has that name, and it lies in the right folder. */
function makeTemporary(run: Run): void {
  const { operands, has, value } = parseValues(run.args, { valued: '-p --suffix' });
  const [template = knownValue('tmp.XXXXXXXXXX')] = operands;
  const [temporary = knownValue('/tmp')] = run.scope.variables.get('TMPDIR') ?? [];
  const folder = value('-p --tmpdir') ?? (operands.length === 0 || has('-t --tmpdir') ? temporary : undefined);
  const name = joinValues([template, value('--suffix') ?? knownValue('')]);
  const path = folder ? { text: join(folder.text || '/tmp', name.text), known: folder.known && name.known } : name;
  if (has('-d --directory')) run.makeFolder(path);
  else run.write(path, 'append');
  run.print(joinValues([path, knownValue('\n')]));
}
