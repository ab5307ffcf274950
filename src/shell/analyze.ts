import type { ShellAnalysis } from './analysis.ts';
import { LimitError, MAX_COMMAND_BYTES } from './limits.ts';
import { isPlain } from './plain.ts';
import { createReport } from './report.ts';
import { createScope } from './scope.ts';
import { parse } from './syntax.ts';
import type { Frame } from './walk/frame.ts';
import { walkNode, walkText } from './walk/walk-node.ts';

/** Works out what a command would do, without running any of it. Never throws. */
export function analyzeCommand(command: string, cwd: string): ShellAnalysis {
  const report = createReport(command.length);
  const range = { start: 0, end: command.length };
  const uncalled: Frame['uncalled'] = new Map();
  let plain = false;
  try {
    if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) throw new LimitError('it is longer than 1 MB');
    const script = parse(command);
    const frame = { report, range, depth: 0, repeats: 1, via: [], output: [], calls: [], uncalled, walkNode, walkText };
    walkNode(script, createScope(cwd), frame);
    for (const walkFunction of uncalled.values()) walkFunction?.();
    plain = report.unparsed === undefined && isPlain(script, report.invocations);
  } catch (error) {
    // A RangeError is the engine's own limit on nesting or size.
    const overLimit = error instanceof LimitError || error instanceof RangeError;
    report.unparsed = { cause: error instanceof Error ? error.message : String(error), overLimit };
  }
  const { invocations, effects, listed, unparsed } = report;
  if (unparsed) effects.push({ kind: 'unknown', cause: unparsed.cause, range });
  return { invocations, effects, listed: [...listed], plain, unparsed };
}
