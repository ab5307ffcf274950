import type { ShellAnalysis } from './analysis.ts';

/** Works out what a command would do, without running any of it. */
export function analyzeCommand(command: string, _cwd: string): ShellAnalysis {
  const range = { start: 0, end: command.length };
  return { invocations: [], effects: [{ kind: 'unknown', cause: 'not analysed', range }], plain: false };
}
