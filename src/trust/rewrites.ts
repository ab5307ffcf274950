/** The `scripts` of a package.json or composer.json. */
export type Scripts = Readonly<Record<string, unknown>>;

const REWRITES = [
  /\s--(?:fix|write|apply|in-place|auto-?correct|update-?snapshots?|snapshot-update)(?:-(?:all|unsafe|only))?(?:=(?!false)|\s|$)/i,
  /\b(?:lint|check|test)[:-](?:fix|write)\b/,
  /\b(?:rubocop\s(?:.*\s)?-[aA]|(?:prettier|gofmt|goimports)\s(?:.*\s)?-w|(?:jest|vitest)\s(?:.*\s)?(?:-u|--update))(?:\s|$)/,
];
const FORMATTER =
  /(?:^|\s)(?:(?:run|pnpm|yarn|make|composer|cargo|go|ruff|deno|dotnet|mix)\s+(?:format|fmt|fix)|(?:\S*\/)?(?:black|isort|oxfmt|pint|phpcbf|php-cs-fixer))(?:\s|$)/;
const CALLED_SCRIPT = /(?:\b(?:run|run-script|npm|pnpm|yarn) (?!run\b)|@)([\w:-]+)/g;
const ONLY_REPORTS = /\s--(?:check(?:-only|-formatted)?|diff|dry-run|test|verify-no-changes)(?:\s|$)/;

/** A check that changed files would pass on a tree other than the one that it was asked about. */
export function rewritesFiles(command: string, scripts: Scripts = {}): boolean {
  return [command, ...findCalledScripts(command).map((name) => expandScript(scripts, name))]
    .join('\n')
    .split(/&&|[;|\n]/)
    .some((part) => REWRITES.some((sign) => sign.test(part)) || (FORMATTER.test(part) && !ONLY_REPORTS.test(part)));
}

/** The text of a script and of those that run with it. */
export function expandScript(scripts: Scripts, name: string): string {
  const reached = new Set([`pre${name}`, name, `post${name}`]);
  const readBody = (script: string): string => [scripts[script]].flat().join('\n');
  for (const script of reached) for (const called of findCalledScripts(readBody(script))) reached.add(called);
  return [...reached].map(readBody).join('\n');
}

function findCalledScripts(command: string): string[] {
  // After `cd`, a script is another package's.
  return /\bcd\s/.test(command) ? [] : [...command.matchAll(CALLED_SCRIPT)].map(([, name = '']) => name);
}
