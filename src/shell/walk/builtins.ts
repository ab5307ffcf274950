import { formatPrintf } from '../programs/printing.ts';
import { findInTable, parseValues } from '../programs/program.ts';
import { exportVariable, setVariable, type Scope } from '../scope.ts';
import { joinValues, mayBeOption, sliceValue, UNKNOWN_OUTPUT, unknownValue, type Value } from '../value.ts';
import { assignVariable, checkSubscripts } from '../variables.ts';
import type { Builtin, BuiltinCall } from './builtin.ts';
import { changeFolder } from './change-folder.ts';
import { endEitherWay, type Endings } from './frame.ts';
import { contentOf } from './redirects.ts';

const ENDED: Endings = { passed: [], failed: [] };

const BUILTINS: Readonly<Record<string, Builtin>> = {
  'cd pushd popd': changeFolder,
  'export declare typeset local readonly': declare,
  'read mapfile readarray getopts': readVariables,
  unset,
  set,
  shift,
  printf,
  trap,
  'source .': source,
  eval: ({ args, scope, frame }) => {
    const words = args[0]?.text === '--' ? args.slice(1) : args;
    return frame.walkText(joinValues(words, ' '), scope, frame);
  },
  let: ({ args, scope, frame, recorder }) => {
    checkSubscripts(recorder, args);
    for (const { text } of args) for (const name of text.match(/\w+/g) ?? []) frame.report.untracked.add(name);
    return endEitherWay(scope);
  },
  exit: () => ENDED,
  return: ({ scope, frame }) => (frame.returns?.push(scope) ? ENDED : endEitherWay(scope)),
  'break continue': ({ args, scope, frame }) =>
    args.length === 0 && frame.breaks?.push(scope) ? ENDED : endEitherWay(scope),
};

export function findBuiltin(name: string): Builtin | undefined {
  return findInTable(BUILTINS, name);
}

function declare({ name: builtin, args, scope, frame, recorder }: BuiltinCall): Endings {
  const { has, operands } = parseValues(args, {});
  const isExported = builtin === 'export' || has('-x');
  checkSubscripts(recorder, args);
  if (has('-n')) recorder.unknown('makes one variable stand for another');
  if (operands.length === 0 || has('-p -f -F')) frame.output.push(UNKNOWN_OUTPUT);
  let next = scope;
  for (const word of operands) {
    const [, name, equals] = /^(\w+)(=|$)/.exec(word.known ? word.text : (word.lead ?? '')) ?? [];
    if (name === undefined || (!equals && !word.known)) {
      recorder.unknown('sets a variable that cannot be named beforehand');
      continue;
    }
    if (builtin !== 'export' && builtin !== 'readonly' && !has('-g')) frame.locals?.push(name);
    // These attributes change every value that the variable is later given, or refuse it.
    if (has('-n -i -l -u') || (has('-r') && !equals)) frame.report.untracked.add(name);
    if (equals) next = assignVariable(next, recorder, name, [sliceValue(word, name.length + 1)], isExported);
    else if (isExported)
      next = exportVariable(assignVariable(next, recorder, name, next.variables.get(name), true), name);
    else if (builtin === 'local') next = assignVariable(next, recorder, name, []);
  }
  return endEitherWay(next);
}

function readVariables(call: BuiltinCall): Endings {
  const isRead = call.name === 'read';
  const { operands, values, has } = parseValues(call.args, {
    valued: `-d -n -u ${isRead ? '-a -i -N -p -t' : '-O -s -C -c'}`,
  });
  if (has('-C')) call.recorder.unknown('runs a callback');
  const names = [...operands.slice(call.name === 'getopts' ? 1 : 0), ...values('-a')];
  const selection = names.length === 1 ? call.frame.stdin?.selection : undefined;
  const assign = (scope: Scope, name: Value): Scope =>
    assignNamed({ ...call, scope }, name, { ...unknownValue(`$${name.text}`), selection, isOperand: !!selection });
  return endEitherWay(names.reduce(assign, call.scope));
}

function assignNamed({ scope, recorder }: BuiltinCall, name: Value, value: Value): Scope {
  if (!name.known || !/^\w+$/.test(name.text)) recorder.unknown('sets a variable that cannot be named beforehand');
  return assignVariable(scope, recorder, name.text, [value]);
}

function unset({ args, scope, recorder }: BuiltinCall): Endings {
  const { operands, has } = parseValues(args, {});
  checkSubscripts(recorder, args);
  const functions = new Map(scope.functions);
  let next = scope;
  for (const { text } of operands) {
    if (!has('-v')) functions.delete(text);
    if (/^\w+\[/.test(text)) next = setVariable(next, text.slice(0, text.indexOf('[')), undefined);
    else if (!has('-f')) next = assignVariable(next, recorder, text, []);
  }
  return endEitherWay({ ...next, functions });
}

function set({ args, scope, frame, recorder }: BuiltinCall): Endings {
  if (args.length === 0) frame.output.push(UNKNOWN_OUTPUT);
  const start = args.findIndex(
    ({ text }, index) => text === '--' || !(/^[-+]/.test(text) || /^[-+]\w*o$/.test(args[index - 1]?.text ?? '')),
  );
  const flags = joinValues(start < 0 ? args : args.slice(0, start), ' ').text;
  if (/-\w*[ak]|allexport|keyword/.test(flags)) recorder.unknown('exports every variable');
  const exitsOnError = !/\+\w*e|\+o errexit/.test(flags) && (scope.exitsOnError || /-\w*e|-o errexit/.test(flags));
  const given = args.slice(args[start]?.text === '--' ? start + 1 : start);
  const parameters = start < 0 ? scope.parameters : [scope.parameters?.[0] ?? unknownValue('$0'), ...given];
  return { passed: [{ ...scope, exitsOnError, parameters }], failed: [] };
}

function shift({ args, scope }: BuiltinCall): Endings {
  const count = Number(args[0]?.text ?? 1);
  const isFollowed = count >= 0 && scope.parameters?.every(({ known }) => known);
  return endEitherWay({ ...scope, parameters: isFollowed ? scope.parameters?.toSpliced(1, count) : undefined });
}

function printf(call: BuiltinCall): Endings {
  const { operands, value } = parseValues(call.args, { valued: '-v', stopAtOperand: true });
  const [name, printed] = [value('-v'), formatPrintf(operands)];
  if (call.args[0] && mayBeOption(call.args[0]) && call.args.length > 1) call.recorder.unknown('may set a variable');
  if (name) return endEitherWay(assignNamed(call, name, printed));
  call.frame.output.push(printed);
  return { passed: [call.scope], failed: [] };
}

function trap({ args, scope, frame }: BuiltinCall): Endings {
  const [action, signal] = parseValues(args, { stopAtOperand: true }).operands;
  if (action && signal && action.text !== '-') {
    // It runs later, so a variable that has no value yet may have one by then.
    const variables = new Map([...scope.variables].filter(([, values]) => joinValues(values).text !== ''));
    frame.walkText(action, { ...scope, variables }, { ...frame, output: [], via: [...frame.via, 'trap'] });
  }
  return endEitherWay(scope);
}

function source({ args: [file], scope, frame, recorder }: BuiltinCall): Endings {
  if (!file) return endEitherWay(scope);
  recorder.read(file);
  recorder.unknown(`runs the script ${file.text}`);
  return frame.walkText({ ...contentOf(file, scope, frame), known: true }, scope, { ...frame, returns: undefined });
}
