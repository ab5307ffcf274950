import { createScanner, type Node } from 'jsonc-parser';

// jsonc-parser's own `modify` reformats neighbouring lines, and drops the comments beside what it removes.

/** Adds an item to an array, or with `key` a property to an object. Every other character stays as it is. */
export function appendEntry(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const at = text.slice(0, closer).trimEnd().length;
  const outer = lineBreakAt(text, container.offset);
  const inner =
    last && text.slice(container.offset, last.offset).includes('\n')
      ? lineBreakAt(text, last.offset)
      : outer + indentUnit(text);
  const entry = inner + (key === undefined ? '' : `${JSON.stringify(key)}: `) + stringify(text, value, inner);
  if (!last) return text.slice(0, at) + entry + outer + text.slice(closer);
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${entry}${text.slice(at)}`;
}

export function replaceValue(text: string, node: Node, value: unknown): string {
  return text.slice(0, node.offset) + stringify(text, value, lineBreakAt(text, node.offset)) + text.slice(endOf(node));
}

/** Removes a value from its array or object, with its key and one comma. Comments around it stay. */
export function removeEntry(text: string, value: Node): string {
  const entry = value.parent?.type === 'property' ? value.parent : value;
  const siblings = entry.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  let before = text.slice(0, entry.offset);
  let after = text.slice(endOf(entry));
  if (entry !== siblings.at(-1)) after = dropComma(after, 0);
  else if (previous) before = dropComma(before, endOf(previous));
  const trimmed = before.trimEnd();
  if (/[[{]$/.test(trimmed) && trimmed.length - 1 === entry.parent?.offset && /^\s*[\]}]/.test(after))
    return trimmed + after.trimStart();
  // The line break before the entry may be all that ends a `//` comment.
  const mayEndComment = text.slice(previous ? endOf(previous) : entry.parent?.offset, entry.offset).includes('//');
  return (mayEndComment && !/^\r?\n/.test(after) ? before : trimmed) + after;
}

export function endOf(node: Node): number {
  return node.offset + node.length;
}

/** The comma is the first token at or after `from` that is neither space nor a comment. */
function dropComma(text: string, from: number): string {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return text.slice(0, scanner.getTokenOffset()) + text.slice(scanner.getPosition());
}

function stringify(text: string, value: unknown, lineBreak: string): string {
  return JSON.stringify(value, undefined, indentUnit(text)).replaceAll('\n', lineBreak);
}

/** The file's line ending, followed by the indentation of the line that holds `offset`. */
function lineBreakAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return (text.includes('\r\n') ? '\r\n' : '\n') + (/^[ \t]*/.exec(line)?.[0] ?? '');
}

function indentUnit(text: string): string {
  return /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';
}
