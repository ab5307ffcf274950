export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

export function formatClock(at: number): string {
  return new Date(at).toTimeString().slice(0, 5);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and 3 more` */
export function joinFirst(names: readonly string[], count: number, separator = ', '): string {
  return names.slice(0, count).join(separator) + (names.length > count ? ` and ${names.length - count} more` : '');
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
