import { basename, normalize } from 'node:path/posix';
import { parse } from 'jsonc-parser';
import type { FileTexts, Weakening } from './weakening.ts';

export const SCRIPT_FILE = /^(?:package\.json|composer\.json|deno\.jsonc?|(?:GNU)?[mM]akefile|[jJ]ustfile)$/;
/** A workspace's own scripts are reached through the root's. */
const USUAL_SCRIPTS = ['test', 'lint', 'typecheck'];
const STARTED_FILE =
  /(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*(?:(?:(?:ba|z)?sh|node|tsx|bun|python3?|ruby|php)\s+([\w.][^\s;&|)]*)|([\w.-]+\/[^\s;&|)]+))/g;

/** A script or recipe that a check runs, directly or through another, is changed or gone. */
export function findChangedScripts({ path, before, after }: FileTexts, commands: readonly string[]): Weakening[] {
  if (!SCRIPT_FILE.test(basename(path)) || before === undefined) return [];
  const [earlier, present] = [readScripts(path, before), readScripts(path, after ?? '')];
  return listReached(earlier, path.includes('/') ? [...commands, ...USUAL_SCRIPTS] : commands).flatMap(
    (name): Weakening[] => {
      const [was = '', is] = [earlier.get(name), present.get(name)];
      if (was === is) return [];
      if (is === undefined) return [{ status: 'fail', path, what: `the "${name}" script is removed` }];
      const isExtended = is.startsWith(`${was} && `) && !/[|;]|(?<!&)&(?!&)/.test(is.slice(was.length));
      return [
        {
          status: isExtended ? 'warn' : 'fail',
          path,
          what: `the "${name}" script changed from \`${was}\` to \`${is}\``,
        },
      ];
    },
  );
}

/** The project's own programs that the checks start, such as `scripts/test.sh`. */
export function listStartedFiles(commands: readonly string[], manifest = ''): string[] {
  const scripts = readScripts('package.json', manifest);
  return [...commands, ...listReached(scripts, commands).map((name) => scripts.get(name) ?? '')]
    .flatMap((command) => [...command.matchAll(STARTED_FILE)])
    .map(([, argument, program]) => normalize(argument ?? program ?? ''));
}

function listReached(scripts: ReadonlyMap<string, string>, commands: readonly string[]): string[] {
  const reached = new Set<string>();
  const visit = (command: string): void => {
    for (const word of command.split(/[\s;&|()"'@]+/)) {
      const isMeant = (name: string): boolean =>
        [word, `pre${word}`, `post${word}`].includes(name) ||
        (/.:\*+$/.test(word) && name.startsWith(word.replace(/\*+$/, '')));
      for (const [name, text] of scripts) if (isMeant(name) && !reached.has(name)) visit((reached.add(name), text));
    }
  };
  commands.forEach(visit);
  return [...reached];
}

function readScripts(path: string, text: string): Map<string, string> {
  if (!path.includes('.json')) {
    const recipes = text.replaceAll('\r\n', '\n').matchAll(/^([\w-]+)[^:=\n]*:(?!=)(.*(?:\n+[ \t].*)*)/gm);
    return new Map([...recipes].map(([, name = '', recipe = '']) => [name, recipe.replace(/\s+/g, ' ').trim()]));
  }
  const manifest = parse(text) as { scripts?: object; tasks?: object } | undefined | null;
  const entries = Object.entries(manifest?.scripts ?? manifest?.tasks ?? {});
  return new Map(entries.map(([name, text]) => [name, typeof text === 'string' ? text : JSON.stringify(text)]));
}
