import { MAX_REPEATS } from '../limits.ts';
import { isSameScope, mergeScopes, uniteScopes, type Scope } from '../scope.ts';
import type { For, Select, SyntaxNode } from '../syntax.ts';
import { UNKNOWN_OUTPUT, unknownValue, type Value } from '../value.ts';
import { assignVariable } from '../variables.ts';
import { expandWords } from '../words/expand-words.ts';
import { endEitherWay, listScopes, recordIn, walkFromEach, type Endings, type Frame } from './frame.ts';

/** Walks the body once for each word of the list, or, for too many, with the variable unknown. */
export function walkFor(node: For | Select, scope: Scope, frame: Frame): Endings {
  const name = node.name.value;
  const anyItem = unknownValue(`$${name}`);
  const items = node.wordlist ? expandWords(node.wordlist, scope, frame) : (scope.parameters?.slice(1) ?? [anyItem]);
  const assign = (from: Scope, item: Value): Scope => assignVariable(from, recordIn(from, frame), name, [item]);
  const repeats = frame.repeats * items.length;
  if (repeats === 0 || repeats > MAX_REPEATS) {
    const isOperand = items.every(({ known, text }) => known && !text.startsWith('-'));
    return walkRepeated([node.body], assign(scope, { ...anyItem, isOperand, lead: findSharedFolder(items) }), frame);
  }

  const breaks: Scope[] = [];
  let scopes = [scope];
  for (const item of items) {
    const entering = uniteScopes(scopes.map((from) => assign(from, item)));
    const inner = { ...frame, repeats, breaks };
    const endings = item.known
      ? [walkFromEach(node.body, entering, assign(scope, item), inner)]
      : entering.map((from) => walkRepeated([node.body], from, inner));
    scopes = uniteScopes([...endings.flatMap(listScopes), ...breaks.splice(0)]);
  }
  return endEitherWay(...scopes);
}

/** Walks a loop that runs any number of times: once as it starts, then with whatever a round changes unknown. */
export function walkRepeated(parts: readonly SyntaxNode[], scope: Scope, frame: Frame): Endings {
  frame.output.push(UNKNOWN_OUTPUT);
  const walkRound = (start: Scope): Scope[] => {
    const breaks: Scope[] = [];
    let scopes = [start];
    for (const part of parts) scopes = listScopes(walkFromEach(part, scopes, start, { ...frame, breaks }));
    return [...scopes, ...breaks];
  };
  let start = scope;
  for (;;) {
    const ended = walkRound(start);
    // Each round only forgets, so this ends.
    const merged = { ...mergeScopes([start, ...ended]), functions: start.functions };
    if (isSameScope(merged, start)) return endEitherWay(...uniteScopes([start, ...ended]));
    start = merged;
  }
}

function findSharedFolder(items: readonly Value[]): string | undefined {
  const first = items[0]?.text ?? '';
  const folder = first.slice(0, first.lastIndexOf('/') + 1);
  return items.every(({ known, text }) => known && text.startsWith(folder)) ? folder : undefined;
}
