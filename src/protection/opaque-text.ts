import { findPaqadRuns } from '../entry/paqad-command.ts';
import type { Invocation, SourceRange } from '../shell/analysis.ts';
import { isListed } from '../shell/options.ts';
import type { ShellCall } from './shell-rules.ts';

/** A part of a command whose effects cannot be worked out, so that only its wording can be judged. */
export type OpaqueText = { readonly text: string; readonly range: SourceRange; readonly run?: Invocation };

const INTERPRETER = /^(?:node|nodejs|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php|lua|pwsh|powershell|osascript)$/;
/** Their arguments are messages, patterns and names, which they neither run nor write to. */
const ONLY_MENTIONS = 'git gh glab echo printf grep rg jq cat ls';

/** Inline scripts, programs that paqad does not know, and words whose value is only known when they run. */
export function listOpaqueTexts({ command, shell }: ShellCall): OpaqueText[] {
  const { invocations, effects, unparsed } = shell;
  if (unparsed) return [{ text: command, range: { start: 0, end: command.length } }];
  const unknown = effects.filter((effect) => effect.kind === 'unknown');
  const targets = unknown.flatMap(({ target, range }) =>
    // The value may come from anywhere in the line: a pipe, a loop, an assignment.
    target && !target.selection ? [{ text: command, range }] : [],
  );
  const programs = invocations.flatMap((run, index) => {
    const { program, path, args, stdin = '', range, remote } = run;
    if (remote || isListed(program, ONLY_MENTIONS)) return [];
    if (findPaqadRuns({ ...shell, invocations: [run] }).length > 0) return [];
    if (INTERPRETER.test(program)) return [{ text: [...withoutScriptFile(args), stdin].join(' '), range, run }];
    const isUnknown = unknown.some((effect) => effect.invocation === index && !effect.target);
    // Running a rule script changes nothing, so a program's own path counts only where it is computed.
    return isUnknown ? [{ text: [/[$`]/.test(path) ? path : program, ...args, stdin].join(' '), range, run }] : [];
  });
  return [...targets, ...programs];
}

function withoutScriptFile(args: readonly string[]): readonly string[] {
  return /^[\w./][\w./-]*\.\w+$/.test(args[0] ?? '') ? args.slice(1) : args;
}
