import { applyRule } from './apply-rule.ts';
import { isPaqadScript, runPaqad } from './paqad.ts';
import { parseValues, type ProgramTable, type Run } from './program.ts';

export const INTERPRETERS: ProgramTable = {
  'python pypy py': runPython,
  'node nodejs': runNode,
  'perl ruby': runLineEditor,
  'php deno lua tsx ts-node osascript': { opaque: true },
  'psql mysql mariadb sqlite3 mongosh redis-cli': { opaque: true },
};

function runPython(run: Run): void {
  if (run.args.length === 1 && run.args[0]?.text === '-V') return;
  run.unknown(`runs ${run.program}`);
  // `-m` ends Python's own options.
  const end = run.args.findIndex(({ text }) => /^-[a-zA-Z]*m/.test(text));
  if (end < 0) return;
  const length = /^-[a-ln-zA-Z]*m$/.test(run.args[end]?.text ?? '') ? end + 2 : end + 1;
  const { value, operands, has } = parseValues(run.args.slice(0, length), { valued: '-m -c -W -X' });
  const module = value('-m');
  if (module && operands.length === 0 && !has('-c')) run.launch([module, ...run.args.slice(length)]);
}

function runNode(run: Run): void {
  const [script, ...args] = run.args;
  if (script?.text === '-v' && args.length === 0) return;
  if (script && isPaqadScript(run.resolve(script))) return runPaqad({ ...run, program: 'paqad', args });
  applyRule(run, { reads: '--env-file', opaque: true, stopAtOperand: true });
}

/** With `-i`, the files after the script are edited in place; with `-n` or `-p` they are read. */
function runLineEditor(run: Run): void {
  const { operands, has } = applyRule(run, {
    valued: run.program === 'perl' ? '-e -E -I' : '-e -I -r -C',
    attached: '-i -M -m -F -x',
    stopAtOperand: true,
    opaque: true,
  });
  for (const file of operands.slice(has('-e -E') ? 0 : 1)) {
    if (has('-i')) run.write(file, 'edit');
    else if (has('-n -p')) run.read(file);
  }
}
