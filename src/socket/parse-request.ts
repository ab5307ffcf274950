import * as v from 'valibot';
import { HOST_IDS } from '../hosts/event.ts';
import { ENFORCEMENT, type Enforcement } from '../sessions/session-ref.ts';
import { parseAnyVersion } from '../state/records.ts';
import { PROTOCOL_VERSION, type Request } from './protocol.ts';

const text = v.string();
const optionalText = v.optional(text);

const fileDiff = v.object({
  path: text,
  status: v.picklist(['added', 'changed', 'deleted']),
  movedTo: optionalText,
  added: v.number(),
  removed: v.number(),
  hunks: v.array(v.object({ oldStart: v.number(), newStart: v.number(), lines: v.array(text) })),
  note: optionalText,
});

const preview = v.variant('kind', [
  v.object({ kind: v.literal('command'), command: text, cwd: text, description: optionalText }),
  v.object({ kind: v.literal('diff'), files: v.array(fileDiff) }),
  v.object({ kind: v.literal('tool'), tool: text, input: text }),
]);

const ranges = v.optional(v.array(v.object({ start: v.number(), end: v.number() })));

const approvalRule = v.variant('kind', [
  v.object({ kind: v.literal('exact'), command: text, folder: text }),
  v.object({ kind: v.literal('prefix'), words: v.pipe(v.array(text), v.minLength(1)) }),
  v.object({ kind: v.literal('read-only') }),
]);

const finding = v.object({
  gate: text,
  reason: text,
  details: v.optional(v.array(text)),
  ranges,
});

const question = v.object({
  text,
  header: optionalText,
  options: v.array(v.object({ label: text, description: optionalText })),
  multiSelect: v.optional(v.boolean(), false),
});

const session = v.object({
  key: v.pipe(text, v.regex(/^[\w-]+$/)),
  host: v.picklist(HOST_IDS),
  root: text,
  project: text,
  branch: optionalText,
  enforcement: v.picklist(Object.keys(ENFORCEMENT) as Enforcement[]),
  pid: v.optional(v.number()),
  sharedProcess: v.optional(v.boolean()),
  transcriptPath: optionalText,
  tmux: v.optional(v.object({ socket: text, pane: text })),
});

const request = v.object({
  id: text,
  ask: v.variant('kind', [
    v.object({
      kind: v.literal('permission'),
      preview,
      note: optionalText,
      rememberable: v.optional(v.array(approvalRule)),
      uncovered: ranges,
    }),
    v.object({ kind: v.literal('step'), preview, note: optionalText }),
    v.object({
      kind: v.literal('guard'),
      preview,
      note: optionalText,
      findings: v.array(finding),
      needsWaiver: v.boolean(),
    }),
    v.object({ kind: v.literal('decision'), root: text }),
    v.object({ kind: v.literal('question'), questions: v.pipe(v.array(question), v.minLength(1)) }),
    v.object({
      kind: v.literal('script'),
      question: text,
      options: v.optional(v.array(v.object({ key: text, label: text }))),
      project: v.optional(v.object({ root: text, name: text })),
    }),
    v.object({ kind: v.literal('plan'), text }),
  ]),
  session: v.optional(session),
  handBackAfterMs: v.optional(v.number()),
});

/** Throws an error whose message tells the client what was wrong. */
export function parseRequest(line: string): Request {
  const message = parseAnyVersion(line);
  if (!message) throw new Error('a request is one line of JSON with a version, "v"');
  if (message.v !== PROTOCOL_VERSION) {
    throw new Error(
      `the dashboard speaks protocol ${PROTOCOL_VERSION} and the request ${message.v}; run \`paqad install\` and restart the dashboard`,
    );
  }
  const result = v.safeParse(request, message, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`bad request at ${v.getDotPath(issue) ?? 'the top level'}: ${issue.message}`);
}
