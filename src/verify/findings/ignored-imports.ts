import { join, posix } from 'node:path';
import { readRequest } from '../../entry/request.ts';
import { askRepository, joinInput, splitOutput } from '../../snapshots/git.ts';
import { statIfExists } from '../../state/files.ts';
import { nameSome } from '../describe.ts';
import type { InspectedChange } from '../inspection.ts';
import { describeFinding, type VerdictItem } from '../verdict.ts';

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const SCRIPT_IMPORT = /\b(?:from|import|require)[ (]*["'](\.\.?\/[^"'\n]+)["']/g;
const SCRIPT_ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '/index.ts', '/index.js'];
const PYTHON_IMPORT = /^[ \t]*(?:from|import) (\.*)(\w[\w.]*)/gm;

/** Code that needs a file which git ignores passes here, and fails in every other clone. */
export async function inspectIgnoredImports({ project, files, sessionKey }: InspectedChange): Promise<VerdictItem[]> {
  const { root, git } = project;
  const added = new Set<string>();
  for (const file of git ? files.filter(({ path }) => SCRIPT.test(path) || path.endsWith('.py')) : []) {
    const earlier = new Set(listImported(file.path, await file.readBefore()));
    for (const path of listImported(file.path, await file.readAfter())) if (!earlier.has(path)) added.add(path);
  }
  const present = [...added].filter((path) => !path.startsWith('../') && statIfExists(join(root, path))?.isFile());
  if (present.length === 0) return [];
  // Git gives up with 128 on a path in a submodule or behind a link.
  const run = { input: joinInput(present.map((path) => `./${path}`)), accepts: [1, 128] };
  const ignored = splitOutput(await askRepository(root, ['check-ignore', '-z', '--stdin'], run))
    .map((path) => posix.normalize(path))
    .filter((path) => !path.includes('node_modules/'));
  if (ignored.length === 0) return [];
  // One that was there before the turn is most likely generated.
  const since = (sessionKey && readRequest(sessionKey)?.at) || Infinity;
  const isNew = ignored.some((path) => (statIfExists(join(root, path))?.ctimeMs ?? 0) > since);
  const cause = `the change imports ${nameSome(ignored)}, which git ignores and a merge would lack`;
  return [describeFinding('ignored files', isNew ? 'inconclusive' : 'warn', cause)];
}

/** The paths from the root that a file's imports may stand for. */
function listImported(path: string, text = ''): string[] {
  const folder = posix.dirname(path);
  if (SCRIPT.test(path)) {
    return [...text.matchAll(SCRIPT_IMPORT)].flatMap(([, name = '']) =>
      [name.replace(/\.js$/, '.ts'), ...SCRIPT_ENDINGS.map((ending) => name + ending)].map((each) =>
        posix.join(folder, each),
      ),
    );
  }
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, dots = '', name = '']) => {
    const bases = dots ? [posix.join(folder, '../'.repeat(dots.length - 1))] : ['.', 'src', folder];
    const module = name.replaceAll('.', '/');
    return bases.flatMap((base) => [posix.join(base, `${module}.py`), posix.join(base, module, '__init__.py')]);
  });
}
