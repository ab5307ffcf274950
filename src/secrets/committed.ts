import { join, resolve } from 'node:path';
import { runGit, splitEntries, tryGit } from '../git/run-git.ts';
import { hasUnknownWords, readGitCall, type GitCall } from '../guard/git/call.ts';
import { findOwnCheckout } from '../project/checkout.ts';
import type { Invocation, ShellAnalysis } from '../shell/analysis.ts';
import { statIfExists } from '../state/files.ts';
import { listLineWrites } from './line-writes.ts';
import { readScannable, type FileText } from './read-file.ts';
import type { ScannedFile } from './scan-files.ts';
import { listStaged, willStage, type Staging } from './staging.ts';
import { listDeleted, readStoredText } from './stored-text.ts';

/** What a commit would record once the line before it has run: its message, and each file that it changes. */
export async function listCommitted(shell: ShellAnalysis, commit: Invocation, home: string): Promise<ScannedFile[]> {
  const call = readGitCall(commit);
  if (call.has('--dry-run --help -h')) return [];
  // Where the folder cannot be known, the agent's own checkout is the best guess.
  const cwd = commit.cwd ?? home;
  const writes = listLineWrites(shell, commit);
  const messageFiles = call.values('-F --file').map((name) => resolve(cwd, name));
  const message = [
    ...call.values('-m --message --trailer'),
    commit.stdin ?? '',
    ...messageFiles.map((path) => writes.find((write) => write.path === path)?.text ?? readScannable(path).text),
  ].join('\n');
  const files = [literal('the commit message', message)];
  const top = statIfExists(cwd) && findOwnCheckout(cwd).git?.topLevel;
  if (!top) return files;

  const calls = shell.invocations
    .slice(0, shell.invocations.indexOf(commit))
    .filter(({ program, cwd: at = cwd }) => program === 'git' && findOwnCheckout(at).git?.topLevel === top)
    .map(readGitCall);
  const stagings = [...calls, call].flatMap((each) => readStaging(each, cwd));
  const head = calls.findLast(({ name, has }) => name === 'reset' && has('--soft'))?.operands[0] ?? 'HEAD';
  const base = call.has('--amend') ? `${head}^` : head;
  const isOnlyPaths = call.operands.length > 0 && !call.has('-i --include');
  const sources = await listSources(top, base, stagings, isOnlyPaths ? stagings.at(-1) : undefined);
  let deleted: Promise<string[]> | undefined;
  const before = (path: string) => async () =>
    readStoredText(top, base, path, await (deleted ??= listDeleted(top, base)));

  for (const { path, text, replaces } of writes) {
    const name = await willStage(top, stagings, path);
    if (name === undefined) continue;
    if (replaces) sources.delete(name);
    files.push({ ...literal(name, text), readBefore: before(name) });
  }
  for (const [path, source] of sources) {
    const read = source === 'disk' ? () => readScannable(join(top, path)) : () => readIndex(top, path);
    files.push({ path, read, readBefore: before(path) });
  }
  return files;
}

/** Where the content of each changed file will come from. The disk also stands in for an index entry that equals it. */
async function listSources(
  top: string,
  base: string,
  stagings: readonly Staging[],
  only: Staging | undefined,
): Promise<Map<string, 'disk' | 'index'>> {
  const [parent, edited] = await Promise.all([
    tryGit(top, ['rev-parse', '--verify', '--quiet', base]),
    runGit(top, ['ls-files', '-z', '--modified']).then((output) => new Set(splitEntries(output))),
  ]);
  const listing = parent ? ['diff-index', '--cached', '--name-only', '--diff-filter=d', parent] : ['ls-files'];
  const staged = splitEntries(await runGit(top, [...listing, '-z']));
  const sources = new Map(staged.map((path) => [path, edited.has(path) ? 'index' : 'disk'] as const));
  for (const staging of stagings) {
    const { tracked, untracked } = await listStaged(staging);
    const named = [...untracked, ...tracked.filter((path) => edited.has(path) || sources.has(path))];
    if (staging === only && base === 'HEAD') sources.clear();
    for (const path of named) {
      if (staging.kind === 'remove') sources.delete(path);
      else sources.set(path, 'disk');
    }
  }
  return sources;
}

function readStaging({ name, has, operands, invocation }: GitCall, home: string): Staging[] {
  const isUnknown = has('--pathspec-from-file') || (hasUnknownWords(invocation) && operands.some(isUnknownWord));
  const scope = { cwd: invocation.cwd ?? home, pathspecs: isUnknown ? [] : operands };
  const hasPaths = isUnknown || operands.length > 0;
  if (name === 'commit') return hasPaths || has('-a --all') ? [{ ...scope, kind: 'tracked' }] : [];
  if (name === 'add' || name === 'stage') {
    if (has('-n --dry-run') || !(hasPaths || has('-A --all -u --update'))) return [];
    return [{ ...scope, kind: has('-u --update') ? 'tracked' : has('-f --force') ? 'forced' : 'unignored' }];
  }
  const unstages = name === 'rm' || (name === 'restore' && has('-S --staged')) || (name === 'reset' && !has('--soft'));
  if (!unstages || isUnknown || has('-n --dry-run -p --patch')) return [];
  return [{ ...scope, kind: 'remove', pathspecs: operands.filter((word) => word !== 'HEAD') }];
}

function isUnknownWord(word: string): boolean {
  return /[$`]|\{\}/.test(word);
}

async function readIndex(top: string, path: string): Promise<FileText> {
  // A submodule's entry is no blob.
  if (statIfExists(join(top, path))?.isDirectory()) return { text: '' };
  const text = await tryGit(top, ['cat-file', 'blob', `:0:${path}`]);
  return text === undefined ? { text: '', skipped: 'unreadable' } : { text };
}

function literal(path: string, text: string): ScannedFile {
  return { path, read: () => ({ text }), readBefore: () => Promise.resolve('') };
}
