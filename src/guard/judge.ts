import { isReadOnly, type ShellAnalysis } from '../shell/analysis.ts';
import { analyzeCommand } from '../shell/analyze.ts';
import { errorMessage } from '../text/format.ts';
import { judgeScripts } from './commands/scripts.ts';
import { judgeUnread } from './commands/unread.ts';
import { isEveryday } from './everyday.ts';
import { cacheChanges } from './git/changes.ts';
import { judgeGit } from './git/judge.ts';
import { changesFiles, type Hit, type Line } from './scene.ts';

/** How many scripts and one-liners deep a command is followed, and how many of them in all. */
const MAX_DEPTH = 8;
const MAX_NESTED = 2000;

const MAX_MILLISECONDS = 10_000;

export const TOO_MUCH: Hit = {
  rule: 'limit.work',
  reason: 'Runs more commands or nested scripts than can be checked',
  safer: 'Split it up.',
};
export const UNCHECKED: Hit = {
  rule: 'state.unknown',
  reason: 'May lose work, and what is there could not be checked',
};

/** Every rule that applies to a command, judged against the real state of files and repositories. */
export function judgeCommand(given: Omit<Line, 'readChanges' | 'judgeNested'>): Promise<Hit[]> {
  const readChanges = cacheChanges();
  const deadline = Date.now() + MAX_MILLISECONDS;
  let nested = 0;
  const judgeAt = (callers: readonly string[], command: string, analysis: ShellAnalysis): Promise<Hit[]> => {
    const judgeNested = async (inner: string, cwd: string | undefined): Promise<Hit[]> => {
      // A script that comes back to itself has been judged already.
      const key = `${cwd}\0${inner}`;
      if (callers.includes(key)) return [];
      const found = analyzeCommand(cwd === undefined ? `cd "$PWD_UNKNOWN" || exit\n${inner}` : inner, cwd ?? '/');
      if (isReadOnly(found)) return [];
      if (callers.length >= MAX_DEPTH || ++nested > MAX_NESTED || found.unparsed?.overLimit) return [TOO_MUCH];
      return judgeAt([...callers, key], inner, found);
    };
    return judgeLine({ ...given, command, analysis, readChanges, judgeNested }, deadline);
  };
  return judgeAt([], given.command, given.analysis);
}

async function judgeLine(line: Line, deadline: number): Promise<Hit[]> {
  const { invocations } = line.analysis;
  const hits = [...(await stopOnDoubt(() => judgeFiles(line))), ...(await stopOnDoubt(() => judgeUnread(line)))];
  for (const [index, invocation] of invocations.entries()) {
    if (Date.now() > deadline) return [...hits, TOO_MUCH];
    const scene = { ...line, invocation, earlier: invocations.slice(0, index) };
    const tabled = isEveryday(invocation) ? [] : (await import('./families.ts')).TABLED_FAMILIES;
    for (const family of [judgeGit, ...tabled, judgeScripts]) {
      for (const hit of await stopOnDoubt(() => family(scene))) hits.push({ ...hit, range: invocation.range });
    }
  }
  return hits.sort((first, second) => (first.range?.start ?? 0) - (second.range?.start ?? 0));
}

async function judgeFiles(line: Line): Promise<Hit[]> {
  return line.analysis.effects.some(changesFiles) ? (await import('./files/judge.ts')).judgeFileEffects(line) : [];
}

/** The hook lets a call through when a gate throws. An unreadable folder or a broken repository must not do that. */
async function stopOnDoubt(judge: () => Hit[] | Promise<Hit[]>): Promise<Hit[]> {
  try {
    return await judge();
  } catch (error) {
    const details = errorMessage(error).split('\n').filter(Boolean).slice(-1);
    return [{ ...UNCHECKED, details }];
  }
}
