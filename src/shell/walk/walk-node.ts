import { spend } from '../report.ts';
import { uniteScopes, type Scope } from '../scope.ts';
import { parse, type AndOr, type Case, type If, type Pipeline, type Statement, type SyntaxNode } from '../syntax.ts';
import { joinValues, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { walkEmbedded } from '../words/embedded.ts';
import { descend, endEitherWay, listScopes, locate, recordIn, uniteEndings, walkFromEach } from './frame.ts';
import type { Endings, Frame } from './frame.ts';
import { defineFunction } from './functions.ts';
import { walkFor, walkRepeated } from './loops.ts';
import { withRedirects } from './redirects.ts';
import { walkCommand } from './walk-command.ts';

/** Follows one node of the syntax tree from one state of the shell. */
export function walkNode(node: SyntaxNode, scope: Scope, frame: Frame): Endings {
  switch (node.type) {
    case 'Script': {
      const cause = node.errors?.[0]?.message;
      if (cause) frame.report.unparsed ??= { cause, overLimit: /nest|depth/i.test(cause) };
      return walkStatements(node.commands, scope, node.source ? { ...frame, keepsRange: true } : frame, true);
    }
    case 'CompoundList':
      return walkStatements(node.commands, scope, descend(frame), false);
    case 'Statement': {
      const endings = walkNode(node.command, scope, node.background ? { ...frame, isForked: true } : frame);
      return node.background ? endEitherWay(scope) : endings;
    }
    case 'Command':
      spend(frame.report, 'steps');
      return walkCommand(node, scope, locate(frame, node));
    case 'AndOr':
      return walkAndOr(node, scope, frame);
    case 'Pipeline':
      return walkPipeline(node, scope, frame);
    case 'Redirected':
      return withRedirects(node.redirects, scope, locate(frame, node), (inner) => walkNode(node.command, scope, inner));
    case 'BraceGroup':
      return walkNode(node.body, scope, frame);
    case 'Subshell':
    case 'Coproc':
      walkNode(node.body, scope, { ...frame, breaks: undefined, returns: undefined, locals: undefined });
      return endEitherWay(scope);
    case 'If':
      return walkIf(node, scope, frame);
    case 'Case':
      return walkCase(node, scope, frame);
    case 'For':
    case 'Select':
      return walkFor(node, scope, locate(frame, node));
    case 'While':
      return walkRepeated([node.clause, node.body], scope, frame);
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) walkEmbedded(part, scope, locate(frame, node));
      return walkRepeated([node.body], scope, frame);
    case 'Function':
      return defineFunction(node, scope, frame);
    default:
      spend(frame.report, 'steps');
      walkEmbedded(node, scope, locate(frame, node));
      return endEitherWay(scope);
  }
}

/** Follows text that a program hands to a shell. What is known of partly unknown text is still followed. */
export function walkText(script: Value, scope: Scope, frame: Frame): Endings {
  if (!script.known) recordIn(scope, frame).unknown('runs text that cannot be known beforehand');
  spend(frame.report, 'characters', script.text.length);
  const filling = script.filling ?? frame.filling;
  return walkNode(parse(script.text), scope, descend(frame, { keepsRange: true, invocation: undefined, filling }));
}

function walkStatements(statements: readonly Statement[], scope: Scope, frame: Frame, isScript: boolean): Endings {
  let endings: Endings = { passed: [scope], failed: [] };
  let scopes: readonly Scope[] = [scope];
  let latest = scope;
  for (const statement of statements) {
    endings = walkFromEach(statement, scopes, latest, frame);
    // `set -e` has many exceptions, so it is trusted only for a simple command at the top of a whole script.
    const mayExit =
      isScript && !frame.returns && frame.depth === frame.via.length && statement.command.type === 'Command';
    const failed = mayExit ? endings.failed.filter(({ exitsOnError }) => !exitsOnError) : endings.failed;
    scopes = listScopes({ passed: endings.passed, failed });
    latest = scopes[0] ?? latest;
  }
  return endings;
}

function walkAndOr({ commands, operators }: AndOr, scope: Scope, frame: Frame): Endings {
  let endings: Endings = { passed: [scope], failed: [] };
  for (const [index, command] of commands.entries()) {
    const { passed, failed } = endings;
    const [entering, skipping] = operators[index - 1] === '||' ? [failed, passed] : [passed, failed];
    if (skipping.length > 0 && entering.length > 0) frame.output.push(UNKNOWN_OUTPUT);
    const skipped = entering === passed ? { passed: [], failed } : { passed, failed: [] };
    endings = uniteEndings([walkFromEach(command, entering, skipping[0] ?? scope, frame), skipped]);
  }
  return endings;
}

function walkPipeline({ commands, prefixes }: Pipeline, scope: Scope, frame: Frame): Endings {
  const [only] = commands;
  if (only && commands.length === 1) {
    const { passed, failed } = walkNode(only, scope, frame);
    const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
    return isNegated ? { passed: failed, failed: passed } : { passed, failed };
  }
  const forked = { ...frame, isForked: true, breaks: undefined, returns: undefined, locals: undefined };
  let stdin = frame.stdin;
  for (const command of commands) {
    const output: Value[] = [];
    walkNode(command, scope, { ...forked, stdin, output });
    stdin = joinValues(output);
  }
  if (stdin) frame.output.push(stdin);
  return endEitherWay(scope);
}

function walkIf(node: If, scope: Scope, frame: Frame): Endings {
  frame.output.push(UNKNOWN_OUTPUT);
  const branches: Endings[] = [];
  let remaining: readonly Scope[] = [scope];
  for (const branch of [node, ...node.elif]) {
    const { passed, failed } = walkFromEach(branch.clause, remaining, scope, frame);
    branches.push(walkFromEach(branch.then, passed, scope, frame));
    remaining = failed;
  }
  const otherwise = node.else ? walkFromEach(node.else, remaining, scope, frame) : endEitherWay(...remaining);
  return uniteEndings([...branches, otherwise]);
}

function walkCase(node: Case, scope: Scope, frame: Frame): Endings {
  frame.output.push(UNKNOWN_OUTPUT);
  const words = [node.word, ...node.items.flatMap(({ pattern }) => pattern)];
  for (const word of words) walkEmbedded(word, scope, locate(frame, node));
  let ended = [scope];
  let entering = [scope];
  for (const { body, terminator = ';;' } of node.items) {
    const scopes = listScopes(walkFromEach(body, entering, scope, frame));
    ended = uniteScopes([...ended, ...scopes]);
    entering = terminator === ';;' ? [scope] : uniteScopes([scope, ...scopes]);
  }
  return endEitherWay(...ended);
}
