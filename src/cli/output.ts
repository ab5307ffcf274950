import { visibleText } from '../text/visible.ts';

/** Prints a report. Reports quote agents and files, so control characters are spelled out. */
export function print(text: string): void {
  process.stdout.write(`${visibleText(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${visibleText(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Pads every column but the last to its widest cell. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows
    .map((row) => row.map((cell, column) => cell.padEnd(column < row.length - 1 ? (widths[column] ?? 0) : 0)))
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n');
}
