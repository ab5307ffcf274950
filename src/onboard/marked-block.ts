export type Markers = readonly [begin: string, end: string];

export const HASH_MARKERS: Markers = [
  '# >>> paqad managed (do not edit between markers) >>>',
  '# <<< paqad managed <<<',
];

/** Puts a block where it already is, or at the end after a blank line, with the file's own line endings. */
export function placeBlock(text: string, markers: Markers, body: string): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const block = [markers[0], body.trim(), markers[1]].join('\n').replaceAll('\n', lineEnd);
  const found = findBlock(text, markers);
  if (found) return text.slice(0, found.start) + block + removeBlocks(text.slice(found.end), markers);
  const gap = text === '' ? '' : lineEnd.repeat(text.endsWith('\n') ? 1 : 2);
  return text + gap + block + lineEnd;
}

/** Takes the blank line that `placeBlock` added with it. */
export function removeBlocks(text: string, markers: Markers): string {
  const found = findBlock(text, markers);
  if (!found) return text;
  const before = text.slice(0, found.start).replace(/(?<=\n)\r?\n$/, '');
  return before + removeBlocks(text.slice(found.end).replace(/^\r?\n/, ''), markers);
}

/** With a marker missing, the user's text cannot be told from paqad's, so that is an error. */
function findBlock(text: string, [begin, end]: Markers): { start: number; end: number } | undefined {
  const [start, stop] = [text.indexOf(begin), text.indexOf(end)];
  if (start === -1 && stop === -1) return undefined;
  if (start !== -1 && start < stop && text.lastIndexOf(begin, stop) === start) return { start, end: stop + end.length };
  const line = text.slice(0, start === -1 || (stop !== -1 && stop < start) ? stop : start).split('\n').length;
  throw new Error(`line ${line}: this marker of paqad's has no partner. Remove it`);
}
