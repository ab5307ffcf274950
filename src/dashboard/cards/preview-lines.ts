import { displayPath } from '../../project/checkout.ts';
import type { SourceRange } from '../../shell/analysis.ts';
import type { CallPreview } from '../../socket/protocol.ts';
import { commandLines } from '../../text/command-lines.ts';
import { diffLines } from '../../text/diff-lines.ts';
import { line, span, textLines, type Line } from '../../text/line.ts';

const MAX_NAMED_PARTS = 3;

export type ShownCall = { readonly preview: CallPreview; readonly note?: string };

export function previewLines(
  { preview, note }: ShownCall,
  root: string | undefined,
  marks?: readonly SourceRange[],
): Line[] {
  return [...(note ? textLines(note, 'attention') : []), ...callLines(preview, root, marks)];
}

function callLines(preview: CallPreview, root: string | undefined, marks?: readonly SourceRange[]): Line[] {
  switch (preview.kind) {
    case 'command': {
      const folder = root === undefined ? preview.cwd : displayPath(root, preview.cwd);
      return [
        ...commandLines(preview.command, marks),
        ...partLines(preview.command, marks),
        ...(folder === root ? [] : [line(span(`in ${folder}`, 'attention'))]),
        ...(preview.description ? [line(span(`The agent says: ${preview.description}`, 'dim'))] : []),
      ];
    }
    case 'diff':
      return diffLines(preview.files);
    case 'tool':
      return [
        line(span(preview.tool, 'strong')),
        ...textLines(preview.input).map((text) => ({ ...text, language: 'json' })),
      ];
  }
}

/** Names the marked parts again, for a long command and for a reader who cannot see the marking. */
function partLines(command: string, marks: readonly SourceRange[] = []): Line[] {
  const parts = new Set(marks.map(({ start, end }) => command.slice(start, end).trim()));
  parts.delete(command.trim());
  return [...parts]
    .slice(0, MAX_NAMED_PARTS)
    .map((part) => ({ spans: [span('━ ', 'bad'), span(part.slice(0, 300), 'marked')], clip: true }));
}
