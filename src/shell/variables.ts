import type { Recorder } from './effects.ts';
import { exportVariable, setVariable, type Scope } from './scope.ts';
import type { Value } from './value.ts';

/** These only change how output looks. Any other variable given to a program may change what it runs. */
const COSMETIC =
  /^(?:LC_\w+|LANG|LANGUAGE|TZ|TERM|COLUMNS|LINES|CI|NO_COLOR|FORCE_COLOR|CLICOLOR(?:_FORCE)?|IFS|GIT_OPTIONAL_LOCKS|GIT_TERMINAL_PROMPT)$/;

/** The shell reads these itself, or they are usually exported already, so that assigning one is enough. */
const STEERING =
  /^(?:(?:LD|DYLD|GIT|BASH|XDG|NODE|NPM|npm|PYTHON|PERL|RUBY|RIPGREP|LESS|SSH|PAQAD)_\w*|\w*PAGER|(?:CD|F|MAN|PYTHON|AWK|GCONV_)?PATH|c?d?path|HOME|ENV|SHELL|(?:SHELL|BASH)OPTS|ZDOTDIR|EDITOR|VISUAL|PS4|PROMPT_COMMAND|GLOBIGNORE|LESS(?:OPEN|CLOSE)|(?:READ)?NULLCMD)$/;

/** Sets a variable, and reports it if that could change what a harmless command does. */
export function assignVariable(
  scope: Scope,
  recorder: Recorder,
  name: string,
  values: readonly Value[] | undefined,
  isExported = false,
): Scope {
  const isNoPager = name.endsWith('PAGER') && values?.every(({ text, known }) => known && /^(?:cat)?$/.test(text));
  if (!isNoPager && !COSMETIC.test(name) && (isExported || STEERING.test(name))) recorder.unknown(`sets ${name}`);
  checkSubscripts(recorder, values ?? []);
  const assigned = setVariable(scope, name, values);
  return isExported ? exportVariable(assigned, name) : assigned;
}

/** Wherever bash takes text for a variable's name or a number, it runs a substitution in an array subscript. */
export function checkSubscripts(recorder: Recorder, values: readonly Value[]): void {
  const hidesCommand = ({ text }: Value): boolean => /\w\[[^\]]{0,200}(?:\$\(|`)/.test(text);
  if (values.some(hidesCommand)) recorder.unknown('has a command in an array subscript');
}
