import { MAX_SCOPES, MAX_VARIABLES } from './limits.ts';
import type { SyntaxNode } from './syntax.ts';
import { joinValues, knownValue, type Value } from './value.ts';

/** One state that the shell may be in. It is never changed, so a subshell is only a result left unused. */
export type Scope = {
  readonly cwd?: string;
  /** A plain variable has one element and an unset one has none. One that is not here is unknown. */
  readonly variables: ReadonlyMap<string, readonly Value[]>;
  readonly exported: readonly string[];
  /** `$0` and the positional parameters. */
  readonly parameters?: readonly Value[];
  readonly functions: ReadonlyMap<string, ShellFunction>;
  /** The stack of `pushd`. */
  readonly folders: readonly (string | undefined)[];
  readonly exitsOnError?: boolean;
};

export type ShellFunction = { readonly body: SyntaxNode; readonly range?: { start: number; end: number } };

export const EMPTY_SCOPE: Scope = { variables: new Map(), exported: [], functions: new Map(), folders: [] };

/** Only these are taken from the environment: the agent's shell may differ from the hook's in the rest. */
export const INHERITED_VARIABLES = ['HOME', 'TMPDIR'];

export const DEFAULT_SEPARATORS = knownValue(' \t\n');

export function createScope(cwd: string): Scope {
  const variables = INHERITED_VARIABLES.map((name): [string, Value[]] => {
    const text = process.env[name];
    return [name, text === undefined ? [] : [knownValue(text)]];
  });
  return { ...EMPTY_SCOPE, cwd, variables: new Map(variables) };
}

/** The scope in which a new shell starts. */
export function inheritScope(scope: Scope): Scope {
  const inherited = [...INHERITED_VARIABLES, ...scope.exported];
  const variables = new Map([...scope.variables].filter(([name]) => inherited.includes(name)));
  return { ...EMPTY_SCOPE, cwd: scope.cwd, exported: scope.exported, variables };
}

export function setVariable(scope: Scope, name: string, values: readonly Value[] | undefined): Scope {
  const variables = new Map(scope.variables);
  variables.delete(name);
  if (values && variables.size < MAX_VARIABLES) variables.set(name, values);
  return { ...scope, variables };
}

export function exportVariable(scope: Scope, name: string): Scope {
  const isSkipped = scope.exported.includes(name) || scope.exported.length >= MAX_VARIABLES;
  return isSkipped ? scope : { ...scope, exported: [...scope.exported, name] };
}

export function listExported({ exported, variables }: Scope): Record<string, string> | undefined {
  if (exported.length === 0) return undefined;
  return Object.fromEntries(exported.map((name) => [name, joinValues(variables.get(name) ?? [], ' ').text]));
}

/** Drops repeats. Too many are merged, first those in the same folder. */
export function uniteScopes(scopes: readonly Scope[]): Scope[] {
  const distinct = scopes.filter((scope, index) => scopes.findIndex((other) => isSameScope(scope, other)) === index);
  if (distinct.length <= MAX_SCOPES) return distinct;
  const folders = [...new Set(distinct.map(({ cwd }) => cwd))];
  if (folders.length > MAX_SCOPES) return [mergeScopes(distinct)];
  return folders.map((folder) => mergeScopes(distinct.filter(({ cwd }) => cwd === folder)));
}

/** Keeps only what all of them agree on. */
export function mergeScopes([first = EMPTY_SCOPE, ...others]: readonly Scope[]): Scope {
  const agree = (pick: (scope: Scope) => unknown): boolean => others.every((other) => isSame(pick(other), pick(first)));
  return {
    cwd: agree(({ cwd }) => cwd) ? first.cwd : undefined,
    variables: new Map([...first.variables].filter(([name]) => agree(({ variables }) => variables.get(name)))),
    exported: first.exported,
    parameters: agree(({ parameters }) => parameters) ? first.parameters : undefined,
    functions: new Map(
      [...first.functions].filter(([name, found]) => others.every(({ functions }) => functions.get(name) === found)),
    ),
    folders: agree(({ folders }) => folders) ? first.folders : [],
    exitsOnError: agree(({ exitsOnError }) => exitsOnError) && first.exitsOnError,
  };
}

export function isSameScope(one: Scope, other: Scope): boolean {
  if (one === other) return true;
  return (
    one.cwd === other.cwd &&
    one.functions === other.functions &&
    one.variables.size === other.variables.size &&
    !one.exitsOnError === !other.exitsOnError &&
    (['parameters', 'folders', 'exported'] as const).every((key) => isSame(one[key], other[key])) &&
    [...one.variables].every(([name, values]) => isSame(values, other.variables.get(name)))
  );
}

function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
