import { proposeEdits } from '../edits/propose.ts';
import type { WriteTarget } from '../gates/facts.ts';
import type { ToolCall } from '../hosts/event.ts';
import { realPath } from '../project/checkout.ts';
import { countChangedLines } from './source-writes.ts';
import type { ChangeSize } from './stage.ts';

/** How much a call would change these files. A shell command's lines are known only once it has run. */
export function measureCall(call: ToolCall, writes: readonly WriteTarget[]): ChangeSize {
  const isCounted = (path?: string): boolean =>
    path !== undefined && writes.some((each) => each.path === realPath(path));
  const lines = proposeEdits(call.kind === 'edit' ? call.edits : [])
    .filter(({ edit }) => isCounted(edit.path) || (edit.kind === 'patch' && isCounted(edit.moveTo)))
    .map(({ before, after, excerpt }) =>
      excerpt ? countChangedLines(excerpt.oldText, excerpt.newText) : countChangedLines(before, after),
    );
  return { files: [...new Set(writes.map(({ relative }) => relative))], lines: lines.reduce((sum, n) => sum + n, 0) };
}
