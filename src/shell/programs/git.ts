import { findCheckout } from '../../project/checkout.ts';
import { isListed } from '../options.ts';
import { inspectPath } from '../paths.ts';
import { joinValues, knownValue, sliceValue, textsOf, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { applyProgram, applyRule } from './apply-rule.ts';
import { transfer } from './file-tools.ts';
import { GIT_GLOBAL_OPTIONS, splitGitArguments } from './git-options.ts';
import { runGitApply } from './patch-tools.ts';
import {
  distrustUnknownWords,
  findInTable,
  parseValues,
  type ProgramRule,
  type ProgramTable,
  type Run,
} from './program.ts';
import { launchWrapped } from './wrappers.ts';

export const GIT: ProgramTable = { git: runGit };

const HISTORY: ProgramRule = {
  valued: '-S -G -L -n --grep --author --committer --since --until --max-count',
  writes: '--output',
  flags: '--text',
  unsafe: '--ext-diff --textconv',
};

const REF_FILTERS = '--contains --no-contains --merged --no-merged --points-at';
const REF_LISTING = `-l -i --list --sort --format --color --no-color --column --no-column --ignore-case ${REF_FILTERS}`;

const SUBCOMMANDS: ProgramTable = {
  'status ls-files ls-tree check-ignore check-attr describe name-rev for-each-ref show-ref show-branch count-objects cherry var version':
    {},
  'log diff show whatchanged shortlog rev-list diff-tree diff-files diff-index range-diff blame annotate cat-file':
    showHistory,
  'rev-parse merge-base': printRevision,
  grep: {
    operands: 'read',
    patternUnless: '-e -f',
    valued: '-e -A -B -C -m',
    reads: '-f',
    flags: '--text --or',
    unsafe: '-O --open-files-in-pager --textconv',
  },
  branch: (run) => listRefs(run, `${REF_LISTING} -a -r -v --all --remotes --verbose --show-current --abbrev`),
  tag: (run) => listRefs(run, `${REF_LISTING} -n`),
  config: readConfig,
  stash: { ...HISTORY, valued: '', reports: 'list show' },
  'worktree notes sparse-checkout': { reports: 'list' },
  remote: (run) =>
    void applyRule(run, run.args.every(({ text }) => /^(?:-v|--verbose)$/.test(text)) ? {} : { reports: 'get-url' }),
  reflog: (run) =>
    void applyRule(run, { ...HISTORY, opaque: isListed(run.args[0]?.text ?? '', 'expire delete drop write') }),
  'symbolic-ref': { maxOperands: 1, unsafe: '-d --delete' },
  submodule: runSubmodule,
  bisect: (run) =>
    launchWrapped(run, run.args[0]?.text === 'run' ? run.args.slice(1) : [], { cause: 'runs git bisect' }),
  rebase: (run) => {
    for (const script of applyRule(run, { valued: '-x --exec', opaque: true }).values('-x --exec'))
      run.launchScript(script);
  },
  'push send-email': { outward: '*' },
  'fetch pull clone ls-remote': { outward: '*', opaque: true },
  commit: { valued: '-m -C -c --message', reads: '-F --file', opaque: true },
  apply: runGitApply,
  rm: removeTracked,
  mv: (run) => {
    run.unknown('changes the index');
    const parsed = parseValues(run.args, {});
    if (!parsed.has('-n --dry-run')) transfer(run, 'move', parsed);
  },
  'checkout restore': restoreFiles,
};

/** Other settings can name a program for git to run. */
const COSMETIC_SETTING =
  /^(?:(?:color|advice|column)\.[\w.]+=|core\.quotepath=|(?:core\.pager|pager\.\w+)=(?:cat|false)?$)/i;
const COSMETIC_OPTIONS =
  '-C -c -P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects --version -v';

function runGit(given: Run): void {
  const {
    globalArgs,
    args: [subcommand, ...args],
    cwd,
  } = splitGitArguments(given.args, given.scope);
  const moved = given.inFolder(cwd === undefined ? UNKNOWN_OUTPUT : knownValue(cwd));
  const run = { ...moved, program: `git ${subcommand?.text ?? ''}`.trim(), args };
  if (cwd !== given.scope.cwd) run.list(knownValue('.'));
  for (const { name, value } of parseValues(globalArgs, GIT_GLOBAL_OPTIONS).options) {
    const isCosmetic =
      name === '-c' ? value?.known && COSMETIC_SETTING.test(value.text) : isListed(name, COSMETIC_OPTIONS);
    if (!isCosmetic || value?.maySplit) run.unknown(`runs git with ${name} ${value?.text ?? ''}`.trim());
    const alias = `alias.${subcommand?.text}=`;
    if (value?.text.startsWith(alias)) launchAlias(run, sliceValue(value, alias.length));
  }
  if (!subcommand) return;
  applyProgram(run, findInTable(SUBCOMMANDS, subcommand.text) ?? { opaque: true });
}

function launchAlias(run: Run, alias: Value): void {
  const command = alias.text.startsWith('!') ? [sliceValue(alias, 1)] : [knownValue('git'), alias];
  run.launchScript(joinValues([...command, knownValue('"$@"')], ' '), { parameters: [knownValue('git'), ...run.args] });
}

/** An operand may be a revision or a file, whose content is then shown. */
function showHistory(run: Run): void {
  const { operands, afterDashes = [], has } = applyRule(run, { ...HISTORY, reads: '--contents' });
  const showsContent = /diff|show|blame|annotate|cat-file/.test(run.program) || has('-p -u --patch');
  if (!showsContent || has('--stat --name-only --name-status --numstat --quiet')) return;
  for (const word of operands) {
    const stored = /^[^:]+:(.+)/.exec(word.text)?.[1];
    const path = run.resolve(word);
    if (stored) run.read({ text: stored, known: word.known });
    else if (afterDashes.includes(word) || (path && inspectPath(path))) run.read(word);
  }
}

function printRevision(run: Run): void {
  const { cwd } = run.scope;
  const asksForTop = textsOf(run.args).join(' ') === '--show-toplevel';
  const top = asksForTop && cwd !== undefined ? findCheckout(cwd).git?.topLevel : undefined;
  const isOperand =
    run.program === 'git merge-base' || run.args.every(({ text }) => /^(?:--short|--abbrev-ref|HEAD)$/.test(text));
  run.print(top ? knownValue(`${top}\n`) : { ...UNKNOWN_OUTPUT, isOperand });
}

/** `git branch` and `git tag` only list when every option is one of listing and no operand is a new name. */
function listRefs(run: Run, listing: string): void {
  const { options, operands, has } = parseValues(run.args, { valued: '--sort --format', attached: '-n' });
  const onlyLists = options.every(({ name }) => isListed(name, listing));
  if (!onlyLists || (operands.length > 0 && !has(`-l --list ${REF_FILTERS}`))) run.unknown(`runs ${run.program}`);
  else if (has('--show-current')) run.print({ ...UNKNOWN_OUTPUT, isOperand: true });
  distrustUnknownWords(run);
}

function readConfig(run: Run): void {
  const { options, operands, has } = applyRule(run, { reads: '-f --file', maxOperands: 2 });
  const harmless =
    '-l -f -z --list --get --get-all --get-regexp --file --global --local --system --show-origin --show-scope --bool --name-only';
  const [first = ''] = textsOf(operands);
  const asks =
    has('-l --list --get --get-all --get-regexp') ||
    isListed(first, 'get list') ||
    (operands.length === 1 && first.includes('.'));
  if (!asks || !options.every(({ name }) => isListed(name, harmless))) run.unknown('runs git config');
}

function runSubmodule(run: Run): void {
  const [action, ...rest] = parseValues(run.args, { stopAtOperand: true }).operands;
  if (action && action.text !== 'status') run.unknown('runs git submodule');
  if (action?.text === 'foreach') launchWrapped(run.inFolder(UNKNOWN_OUTPUT), rest, { joins: true });
}

function removeTracked(run: Run): void {
  const { operands, has } = parseValues(run.args, {});
  run.unknown('changes the index');
  if (!has('--cached -n --dry-run')) for (const file of operands) run.remove(readPathspec(file), has('-r'));
}

function restoreFiles(run: Run): void {
  const { operands, afterDashes, has } = parseValues(run.args, { valued: '-b -B -s --orphan --source --conflict' });
  run.unknown(`runs ${run.program}`);
  if (has('-b -B --orphan') || (has('-S --staged') && !has('-W --worktree'))) return;
  // Without `--`, an operand of `checkout` may be a branch.
  const isFile = (word: Value): boolean => word.known && inspectPath(run.resolve(word) ?? '') !== undefined;
  const files = run.program === 'git restore' ? operands : (afterDashes ?? operands.filter(isFile));
  for (const file of files) run.write(readPathspec(file), 'replace');
}

/** git matches patterns itself, at any depth. */
function readPathspec(word: Value): Value {
  if (!word.known || !/^:|[*?]/.test(word.text)) return word;
  return { text: word.text, known: false, lead: word.text.startsWith(':') ? '' : `./${word.text.split(/[*?]/)[0]}` };
}
