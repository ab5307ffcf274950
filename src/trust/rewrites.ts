const REWRITES = [
  /\s--(?:fix|write|apply|in-place|auto-?correct|update-?snapshots?|snapshot-update)(?:-(?:all|unsafe|only))?(?:=(?!false)|\s|$)/i,
  /\b(?:lint|check|test)[:-](?:fix|write)\b/,
  /\b(?:rubocop\s(?:.*\s)?-[aA]|(?:prettier|gofmt|goimports)\s(?:.*\s)?-w|(?:jest|vitest)\s(?:.*\s)?(?:-u|--update))(?:\s|$)/,
];
const FORMATTER =
  /(?:^|\s)(?:(?:run|pnpm|yarn|make|composer|cargo|go|ruff|deno|dotnet|mix)\s+(?:format|fmt|fix)|(?:\S*\/)?(?:black|isort|oxfmt|pint|phpcbf|php-cs-fixer))(?:\s|$)/;
const ONLY_REPORTS = /\s--(?:check(?:-only|-formatted)?|diff|dry-run|test|verify-no-changes)(?:\s|$)/;

/** A check that changed files would pass on a tree other than the one that it was asked about. */
export function rewritesFiles(command: string): boolean {
  return command
    .split(/&&|[;|\n]/)
    .some((part) => REWRITES.some((sign) => sign.test(part)) || (FORMATTER.test(part) && !ONLY_REPORTS.test(part)));
}
