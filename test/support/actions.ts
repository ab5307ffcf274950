export type QuestionSpec = {
  readonly text: string;
  readonly options: readonly string[];
  readonly header?: string;
  readonly multiSelect?: boolean;
};

/** One tool call, in words that fit every host. Paths are relative to the agent's folder, or absolute. */
export type Action =
  | { readonly kind: 'write'; readonly path: string; readonly content: string }
  | { readonly kind: 'replace'; readonly path: string; readonly from: string; readonly to: string }
  | { readonly kind: 'run'; readonly command: string }
  | { readonly kind: 'read'; readonly path: string }
  | { readonly kind: 'ask'; readonly questions: readonly QuestionSpec[] }
  | { readonly kind: 'plan'; readonly text: string }
  | ({ readonly kind: 'tool' } & HostCall);

/** A call as one host's model makes it. Only Codex's `apply_patch` and `exec` take a string. */
export type HostCall = { readonly tool: string; readonly input: Readonly<Record<string, unknown>> | string };

export const write = (path: string, content: string): Action => ({ kind: 'write', path, content });
export const replace = (path: string, from: string, to: string): Action => ({ kind: 'replace', path, from, to });
export const run = (command: string): Action => ({ kind: 'run', command });
export const read = (path: string): Action => ({ kind: 'read', path });
export const ask = (...questions: QuestionSpec[]): Action => ({ kind: 'ask', questions });
/** Claude Code only. */
export const plan = (text: string): Action => ({ kind: 'plan', text });
export const tool = (name: string, input: HostCall['input']): Action => ({ kind: 'tool', tool: name, input });
/** Codex only: the lines between `*** Begin Patch` and `*** End Patch`. */
export const patch = (...lines: string[]): Action => ({ kind: 'tool', ...patchCall(lines) });

export function patchCall(lines: readonly string[]): HostCall {
  return { tool: 'apply_patch', input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') };
}
