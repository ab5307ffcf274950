import { isAbsolute, resolve } from 'node:path';
import { followLinks, isFolder } from '../paths.ts';
import { parseValues } from '../programs/program.ts';
import { setVariable, type Scope } from '../scope.ts';
import { knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import type { BuiltinCall } from './builtin.ts';
import type { Endings, Frame } from './frame.ts';

/** `cd`, `pushd` and `popd`. Unless the folder is sure to be there, what follows may run in the old one. */
export function changeFolder({ name, args, scope, frame, recorder }: BuiltinCall): Endings {
  const { operands, options, has } = parseValues(args, {});
  const [given] = operands;
  if (name !== 'cd' || given?.text === '-') frame.output.push(UNKNOWN_OUTPUT);
  const rotates =
    name !== 'cd' && (options.length > 0 || (name === 'pushd' ? !given || given.text[0] === '+' : !!given));
  if (name === 'popd' && !rotates && scope.folders.length === 0) return { passed: [], failed: [scope] };

  const written = rotates ? undefined : name === 'popd' ? scope.folders[0] : findDestination(given, scope);
  const cwd = written !== undefined && has('-P') ? (followLinks(written) ?? written) : written;
  if (name !== 'popd') recorder.list(cwd === undefined ? (given ?? UNKNOWN_OUTPUT) : knownValue(cwd));
  const folders =
    name === 'cd' ? scope.folders : name === 'popd' ? scope.folders.slice(1) : [scope.cwd, ...scope.folders];
  const left = setVariable(scope, 'OLDPWD', scope.cwd === undefined ? undefined : [knownValue(scope.cwd)]);
  const moved = {
    ...setVariable(left, 'PWD', undefined),
    cwd,
    folders: rotates ? folders.map(() => undefined) : folders,
  };
  const isSure = cwd !== undefined && operands.length < 2 && isSureToExist(cwd, frame);
  return { passed: [moved], failed: isSure ? [] : [scope] };
}

function findDestination(given: Value | undefined, { cwd, variables }: Scope): string | undefined {
  const folder = given && given.text !== '-' ? given : variables.get(given ? 'OLDPWD' : 'HOME')?.[0];
  if (!folder?.known) return undefined;
  if (isAbsolute(folder.text)) return resolve(folder.text);
  return cwd === undefined || variables.has('CDPATH') ? undefined : resolve(cwd, folder.text);
}

function isSureToExist(path: string, { report, remote }: Frame): boolean {
  if (remote) return false;
  if (report.folders.has(path)) return true;
  const isDeleted = report.effects.some(
    (effect) => effect.kind === 'delete' && `${path}/`.startsWith(`${effect.path}/`),
  );
  return !isDeleted && isFolder(report, path);
}
