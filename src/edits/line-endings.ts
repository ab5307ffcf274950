/** Nothing for a text of one unfinished line. */
export function nameLineEnding(text: string): 'LF' | 'CRLF' | 'mixed' | undefined {
  if (text.includes('\r\n')) return /(?<!\r)\n/.test(text) ? 'mixed' : 'CRLF';
  return text.includes('\n') ? 'LF' : undefined;
}

export function toLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

export function toCrLf(text: string): string {
  return text.replace(/\r?\n/g, '\r\n');
}
