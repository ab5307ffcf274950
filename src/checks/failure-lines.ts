const FAILED_TEST = /^(?:not ok\b|[✖✗×●⨯] |FAIL(?:ED)?\b|--- FAIL|test \S+ \.\.\. FAILED|rspec \S+:\d|Failed \S+ \[)/;
const SUMMARY = /^. (?:failing tests:|\d+ problems?\b)/;
const ERROR = /\berror\b|[a-z]Error\b|^\S+:\d+:\d+:? /i;
const LINE_LENGTH = 300;

export type FailureLines = { readonly tests: string[]; readonly errors: string[] };

/** What names each failure in a check's output, without the numbers that differ from run to run. */
export function listFailureLines(output: string): FailureLines {
  const lines = output
    .split('\n')
    .map((line) => line.trim().slice(0, LINE_LENGTH))
    .filter((line) => !SUMMARY.test(line) && !line.startsWith('at '));
  const pick = (pattern: RegExp): string[] => lines.filter((line) => pattern.test(line)).map(dropNumbers);
  return { tests: pick(FAILED_TEST), errors: pick(ERROR) };
}

/** `same` means that nothing fails now that did not fail earlier. Output that names no failure is `unnamed`. */
export function compareFailures(earlier: string, present: string): 'same' | 'more' | 'other' | 'unnamed' {
  const [before, after] = [listFailureLines(earlier), listFailureLines(present)];
  const kind = after.tests.length > 0 ? 'tests' : 'errors';
  if (after[kind].length === 0) return 'unnamed';
  if (contains(before[kind], after[kind])) return 'same';
  return before[kind].length > 0 && contains(after[kind], before[kind]) ? 'more' : 'other';
}

function dropNumbers(line: string): string {
  return line
    .replace(/\s*\(?\b[\d.]+ ?m?s\b\)?/g, '')
    .replace(/\b\d+\b/g, '0')
    .replace(/\s+/g, ' ');
}

function contains(whole: readonly string[], part: readonly string[]): boolean {
  const counts = new Map<string, number>();
  for (const line of whole) counts.set(line, (counts.get(line) ?? 0) + 1);
  for (const line of part) counts.set(line, (counts.get(line) ?? 0) - 1);
  return [...counts.values()].every((count) => count >= 0);
}
