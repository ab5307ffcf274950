import type { Outcome } from '../gates/outcome.ts';
import type { CallContext } from '../hook/context.ts';
import { reportWarnings } from '../hook/outcomes.ts';
import type { Reply } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import { readText, replaceFile } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';
import { amendEditor, OVERLAP_GATE } from './editors.ts';
import type { Hit } from './hook-part.ts';

/** A command that removes a folder can hit any number of files. */
const MAX_CHECKED = 10;
const ADVICE = 'Keep their changes: read the file again first, and do not revert or commit what is not yours.';

/** Warns of each hit whose change is still uncommitted, unless this session was told of that file and agent before. */
export async function warnOfOverlap(context: CallContext, hits: readonly Hit[]): Promise<Reply | undefined> {
  const markerPath = ({ root, path, editor }: Hit): string =>
    sessionStatePath(context.session.key, 'overlaps', shortHash([root, path, editor.name].join('\n')));
  const warnings: string[] = [];
  for (const hit of hits.filter((hit) => readText(markerPath(hit)) === undefined).slice(0, MAX_CHECKED)) {
    if (await isUncommitted(hit)) {
      replaceFile(markerPath(hit), '');
      warnings.push(describeHit(hit));
    } else {
      // Otherwise this agent's own change would next pass for the other's.
      amendEditor(hit.root, hit.editor.name, { committed: [hit.path] });
    }
  }
  if (warnings.length === 0) return undefined;
  const outcome: Outcome = { kind: 'warn', gate: OVERLAP_GATE, reason: `${warnings.join(' ')}\n${ADVICE}` };
  return { ...reportWarnings(context, [outcome]), notice: `paqad: ${warnings.join(' ')}` };
}

async function isUncommitted({ root, path, editor }: Hit): Promise<boolean> {
  const { tryGit } = await import('../git/run-git.ts');
  const only = ['--', `:(literal)${path}`];
  if (!(await tryGit(root, ['status', '--porcelain', '--untracked-files=normal', ...only]))) return false;
  // A file that was committed after their edit has been changed again by someone else.
  const committedSecs = Number(await tryGit(root, ['log', '-1', '--no-show-signature', '--format=%ct', ...only]));
  return !(committedSecs * 1000 > (editor.paths.get(path) ?? Infinity));
}

function describeHit({ path, editor: { host, pane } }: Hit): string {
  const place = pane === undefined ? '' : `, pane ${pane}`;
  return `${path} has uncommitted changes by another live session (${ADAPTERS[host].label}${place}).`;
}
