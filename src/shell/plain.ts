import type { Invocation } from './analysis.ts';
import type { CommandArgument, ParsedScript, SyntaxNode, WordPart } from './syntax.ts';

/** Whether the script is only simple commands of literal words joined by `&&`, each running the program it names. */
export function isPlain({ commands: statements }: ParsedScript, invocations: readonly Invocation[]): boolean {
  const [statement] = statements;
  if (!statement || statements.length > 1 || statement.background) return false;
  const { command } = statement;
  if (command.type === 'AndOr' && command.operators.includes('||')) return false;
  const commands: readonly SyntaxNode[] = command.type === 'AndOr' ? command.commands : [command];
  if (invocations.length !== commands.length) return false;
  return commands.every(isLiteralCommand) && invocations.every(({ via, globalArgs }) => !via && !globalArgs);
}

function isLiteralCommand(node: SyntaxNode): boolean {
  if (node.type !== 'Command' || !node.name || node.prefix.length > 0 || node.redirects.length > 0) return false;
  return !/^(?:eval|command|builtin)$/.test(node.name.value) && [node.name, ...node.args].every(isLiteralWord);
}

function isLiteralWord(word: CommandArgument): boolean {
  return word.type === 'Word' && (word.parts ?? []).every(isLiteralPart);
}

function isLiteralPart(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteralPart);
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted';
}
