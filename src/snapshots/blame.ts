import type { SpanChanges } from './read-spans.ts';
import { describeChange, isSameVersion, type BlamedChange, type FileChange, type FileVersion } from './snapshot.ts';
import { namesPath, overlaps, type Span } from './spans.ts';

const ALSO_CHANGED = 'someone else changed it as well';

/** One change of one file during one of the session's spans. `doubt` says why it may be someone else's. */
export type Touch = FileChange & { readonly span: Span; readonly doubt?: string };

/** The session's touches of each file, oldest first, without those that are plainly another session's. */
export function listTouches(
  own: readonly SpanChanges[],
  others: readonly SpanChanges[],
  toTreePath: (path: string) => string,
): Map<string, Touch[]> {
  const theirs = others.map(({ span, changes }) => ({
    span,
    files: new Map(changes.map((each) => [each.path, each])),
  }));
  const touches = new Map<string, Touch[]>();
  for (const { span, changes } of own) {
    const concurrent = theirs.filter((other) => overlaps(span, other.span));
    for (const change of changes) {
      const path = toTreePath(change.path);
      const rivals = concurrent.flatMap(({ span: other, files }) => {
        const seen = files.get(change.path);
        return seen && (namesPath(other, path) || other.call?.opaque !== false) ? [{ ...seen, span: other }] : [];
      });
      if (
        !namesPath(span, path) &&
        isExplained(
          change,
          rivals.filter((rival) => isAuthor(rival.span, span, path)),
        )
      )
        continue;
      const touch = {
        ...change,
        span,
        doubt: findDoubt(
          span,
          path,
          rivals.map((rival) => rival.span),
        ),
      };
      if (!touches.get(change.path)?.push(touch)) touches.set(change.path, [touch]);
    }
  }
  return touches;
}

/** The net change of one file, from before the session's first touch to `present`. Nothing when there is none. */
export function blameFile(touches: readonly Touch[], present: FileVersion | undefined): BlamedChange | undefined {
  const [first] = touches;
  if (!first || isSameVersion(first.before, present)) return undefined;
  const sure = touches.filter(({ doubt }) => doubt === undefined);
  const isOwn = (version: FileVersion | undefined): boolean =>
    isSameVersion(version, first.before) || sure.some(({ after }) => isSameVersion(version, after));
  // A doubtful touch says nothing new when sure ones account for what it saw.
  const doubt = touches.find((touch) => touch.doubt !== undefined && !isOwn(touch.after))?.doubt;
  const cause = doubt ?? (isOwn(present) && touches.every(({ before }) => isOwn(before)) ? undefined : ALSO_CHANGED);
  const after = sure.findLast((touch) => isSameVersion(touch.after, present))?.after ?? present;
  const change = describeChange(first.path, first.before, after);
  return cause === undefined ? { ...change, blame: 'session' } : { ...change, blame: 'unclear', cause };
}

/** A finished call is the author of what it names, and of all that it changed while this session ran no call. */
function isAuthor(other: Span, own: Span, path: string): boolean {
  return other.finished && (namesPath(other, path) || own.call?.opaque !== true);
}

function isExplained({ before, after }: FileChange, steps: readonly FileChange[]): boolean {
  const reached = steps.reduce((version, step) => (isSameVersion(version, step.before) ? step.after : version), before);
  return isSameVersion(reached, after);
}

function findDoubt(span: Span, path: string, rivals: readonly Span[]): string | undefined {
  const { call, from, to, finished } = span;
  if (!call) return 'it changed while a command of this session ran on in the background';
  const isNamed = namesPath(span, path);
  if (rivals.some((rival) => namesPath(rival, path) || (!isNamed && rival.call)))
    return 'another session was writing at the same time';
  if (!finished) return `the end of \`${call.summary}\` was never reported`;
  if (isNamed) return undefined;
  // Codex does not tell hooks in which folder a command runs.
  const isNamedBelow = call.named.some((named) => path.endsWith(`/${named}`));
  if (!call.opaque && !isNamedBelow) return `it changed during \`${call.summary}\`, which is not known to write it`;
  return from.branch === to?.branch ? undefined : `it changed with the switch from ${from.branch} to ${to?.branch}`;
}
