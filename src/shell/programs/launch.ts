import { basename } from 'node:path';
import type { Invocation } from '../analysis.ts';
import { createRecorder } from '../effects.ts';
import { resolvePath } from '../paths.ts';
import { addOnce, spend } from '../report.ts';
import { EMPTY_SCOPE, inheritScope, listExported, type Scope } from '../scope.ts';
import { sliceValue, textsOf, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { assignVariable } from '../variables.ts';
import { descend, recordIn, type Frame } from '../walk/frame.ts';
import { contentOf } from '../walk/redirects.ts';
import { applyProgram } from './apply-rule.ts';
import { splitGitArguments } from './git-options.ts';
import { isInstalledPaqad } from './paqad.ts';
import type { Launch, Run } from './program.ts';
import { findProgram, findWrapper, isKnownProgram } from './tables.ts';

/** A program of a known name elsewhere, such as `./ls`, may be anything. */
const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/)?[^/]+$/;

/** Records a program's run and its effects, and follows whatever it starts. */
export function launchProgram([name, ...args]: readonly Value[], scope: Scope, frame: Frame): void {
  if (!name) return;
  const program = nameProgram(name);
  const wrapper = findWrapper(program);
  const entry = wrapper ?? findProgram(program);
  const output: Value[] = [];
  const inner = { ...frame, output, invocation: wrapper ? undefined : recordInvocation(name, args, scope, frame) };
  const run = createRun(program, args, scope, inner);
  const stepsBefore = frame.report.left.steps;

  const isTrusted = name.known && (SYSTEM_PROGRAM.test(name.text) || isInstalledPaqad(name.text));
  if (!entry || !isTrusted) run.unknown(`runs ${name.text}`);
  const script = name.text.includes('/') && run.contentOf(name).text;
  if (script && /^(?!#!)|^#!.*sh\b/.test(script))
    run.launchScript(run.contentOf(name), { parameters: [name, ...args] });
  // `$SUDO rm` runs `rm` whether the variable is empty or not.
  if (!entry && name.maySplit && isKnownProgram(args[0]?.text ?? '')) run.launch(args);
  const asksForHelp = args.length === 1 && /^--(?:version|help)$/.test(args[0]?.text ?? '');
  if (entry && !asksForHelp) applyProgram(run, entry);

  // A wrapper that starts nothing is itself the program.
  if (wrapper && frame.report.left.steps === stepsBefore) recordInvocation(name, args, scope, frame);
  for (const printed of output.length > 0 ? output : [UNKNOWN_OUTPUT]) frame.output.push(printed);
}

export function recordInvocation(name: Value, given: readonly Value[], scope: Scope, frame: Frame): number {
  const { report, stdin, via, remote, range } = frame;
  const program = nameProgram(name);
  const git = program === 'git' ? splitGitArguments(given, scope) : undefined;
  const args = git?.args ?? given;
  const dynamicArgs = args.flatMap(({ known }, index) => (known ? [] : [index]));
  const invocation: Invocation = {
    program,
    path: name.text,
    args: textsOf(args),
    dynamic: !name.known || given.some(({ known }) => !known),
    dynamicArgs: dynamicArgs.length > 0 ? dynamicArgs : undefined,
    globalArgs: git?.globalArgs.length ? textsOf(git.globalArgs) : undefined,
    cwd: remote ? undefined : git ? git.cwd : scope.cwd,
    stdin: stdin?.text || undefined,
    stdinFile: stdin?.file,
    env: listExported(scope),
    via: via.length > 0 ? via : undefined,
    remote,
    range,
  };
  return addOnce(report, report.invocations, invocation);
}

/** macOS and Windows find a program whatever its case. */
function nameProgram({ text }: Value): string {
  if (/^\$\{?(?:SHELL|BASH)\b[^/]*$/.test(text)) return 'sh';
  const name = basename(text);
  const folded = name.toLowerCase().replace(/\.exe$/, '');
  return folded !== name && isKnownProgram(folded) ? folded : name;
}

function createRun(program: string, args: readonly Value[], scope: Scope, frame: Frame): Run {
  const moveTo = (folder?: Value): Scope => (folder ? { ...scope, cwd: resolvePath(scope.cwd, folder) } : scope);

  function prepare({ folder, assignments = [], stdin = frame.stdin, remote = frame.remote }: Launch): [Scope, Frame] {
    spend(frame.report, 'steps');
    const inner = { ...frame, stdin, remote, via: [...frame.via, program], invocation: undefined };
    const assign = (from: Scope, word: Value): Scope => {
      const [name = ''] = word.text.split('=', 1);
      return assignVariable(from, recordIn(from, inner), name, [sliceValue(word, name.length + 1)], true);
    };
    const start = assignments.reduce(assign, remote && !frame.remote ? EMPTY_SCOPE : moveTo(folder));
    return [start, { ...inner, breaks: undefined, returns: undefined, locals: undefined }];
  }

  return {
    ...createRecorder(frame, scope.cwd),
    program,
    args,
    stdin: frame.stdin,
    scope,
    report: frame.report,
    resolve: (file) => resolvePath(scope.cwd, file),
    contentOf: (file) => contentOf(file, scope, frame),
    print(printed) {
      spend(frame.report, 'characters', printed.text.length);
      frame.output.push(printed);
    },
    inFolder: (folder) => createRun(program, args, moveTo(folder), frame),
    launch(words, how = {}) {
      if (words.length === 0) return;
      const [start, inner] = prepare(how);
      launchProgram(words, start, descend(inner));
    },
    launchScript(script, how = {}) {
      const [start, inner] = prepare(how);
      frame.walkText(script, { ...inheritScope(start), parameters: how.parameters }, inner);
    },
  };
}
