import { isListed } from '../options.ts';
import { readSmallFile } from '../paths.ts';
import { knownValue, textsOf, type Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { parseValues, type ProgramRule, type ProgramTable, type Run } from './program.ts';
import { launchWrapped, type WrapperRule } from './wrappers.ts';

type Manager = ProgramRule & {
  /** The subcommands that run another program; a dot joins two words. */
  readonly runs: string;
  readonly runner?: WrapperRule;
  /** Options whose value is the folder to work in. */
  readonly folder?: string;
  /** Its own subcommands. Any other word is a script or an installed program. */
  readonly own?: string;
};

const NODE_RUNNER: WrapperRule = { valued: '-p -w --package --workspace --registry --cache', script: '-c --call' };

const NODE_MANAGER: Manager = {
  valued: '-F -w --filter --workspace --registry --loglevel',
  folder: '-C --prefix --dir --cwd',
  runs: 'exec x dlx',
  runner: NODE_RUNNER,
  reports: 'ls list ll why explain root prefix config.get config.list pkg.get',
  outward: 'publish unpublish deprecate npm.publish view info outdated audit search',
};

const NODE_SUBCOMMANDS =
  'add install i ci remove rm uninstall un update up upgrade link ln unlink run run-script test t start build init create publish unpublish pack patch prune rebuild store cache config set env node npm info view outdated audit version import fetch dedupe deploy workspaces pm ls list why root';

export const PACKAGE_MANAGERS: ProgramTable = {
  'npx pnpx bunx': (run) => launchPackage(run, run.args, NODE_RUNNER),
  uvx: (run) => launchPackage(run, run.args, { valued: '-p --from --with --python' }),
  npm: manage(NODE_MANAGER),
  pnpm: manage({
    ...NODE_MANAGER,
    valued: '-F --filter --registry',
    own: NODE_SUBCOMMANDS,
    reports: 'ls list why root',
  }),
  // These run a script of the project's for any word that they do not know, and versions differ in which they know.
  'yarn bun': manage({ ...NODE_MANAGER, valued: '--filter', own: NODE_SUBCOMMANDS, reports: '' }),
  uv: manage({
    runs: 'run tool.run',
    runner: {
      valued: '-p --with --python --project --package --extra --group --env-file --from',
      folder: '--directory',
    },
    valued: '--project',
    folder: '--directory',
    reports: 'pip.list pip.show pip.freeze',
    unsafe: '-p --python',
    outward: 'publish',
  }),
  'poetry pipenv pdm hatch rye pipx pixi': manage({
    runs: 'run',
    folder: '-C --directory',
    reports: '',
    outward: 'publish',
  }),
  'conda mamba micromamba': manage({
    runs: 'run',
    runner: { valued: '-n -p --name --prefix', folder: '--cwd' },
    reports: 'list env.list',
  }),
  direnv: manage({ runs: 'exec', runner: { skips: 1 }, reports: '' }),
  mise: (run) => run.launch(applyRule(run, { opaque: true }).afterDashes ?? []),
  'bundle bundler composer asdf rbenv pyenv': manage({ runs: 'exec', reports: '' }),
  pip: { reports: 'list show freeze check', unsafe: '--log --python --log-file --local-log' },
  cargo: { reports: 'version', outward: 'publish yank' },
  go: { reports: 'version env', unsafe: '-w -u' },
  gem: { reports: 'list', outward: 'push yank' },
  twine: { opaque: true, outward: 'upload' },
  brew: { reports: 'list' },
  'make gmake just mvn gradle dotnet tsc rustc gcc clang cmake java javac': { opaque: true },
};

function manage(manager: Manager): (run: Run) => void {
  return (given) => {
    const valued = `${manager.valued ?? ''} ${manager.folder ?? ''}`;
    if (given.args.length === 1 && given.args[0]?.text === '-v') return;
    applyRule(given, { ...manager, valued });
    const { operands, value } = parseValues(given.args, { valued, stopAtOperand: true });
    const run = given.inFolder(value(manager.folder ?? ''));
    const words = operands[0]?.text === 'workspace' ? operands.slice(2) : operands;
    const [first = '', second] = textsOf(words);
    const length = isListed(first, manager.runs) ? 1 : isListed(`${first}.${second}`, manager.runs) ? 2 : 0;
    if (length > 0) launchPackage(run, words.slice(length), manager.runner ?? {});
    else if (manager.own && !isListed(first, manager.own) && !hasScript(run, first)) run.launch(words);
  };
}

function hasScript(run: Run, name: string): boolean {
  const manifest = readSmallFile(run.resolve(knownValue('package.json')));
  try {
    return Object.hasOwn((JSON.parse(manifest ?? '') as { scripts: object }).scripts, name);
  } catch {
    return false;
  }
}

function launchPackage(run: Run, args: readonly Value[], rule: WrapperRule): void {
  const launch: Run['launch'] = ([name, ...rest], how) => {
    if (!name) return;
    // `prisma@latest` runs `prisma`.
    const program = { ...name, text: name.text.replace(/(?<=.)@[^/]*$/, '') };
    run.launch([program, ...(rest[0]?.text === '--' && run.program === 'npm' ? rest.slice(1) : rest)], how);
  };
  launchWrapped({ ...run, launch }, args, { ...rule, cause: `runs a package with ${run.program}` });
}
