import fc from 'fast-check';
import { HOST_IDS } from '../../src/hosts/event.ts';
import type { Request } from '../../src/socket/protocol.ts';
import { anyText as text } from '../text/drawing.ts';

const few = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { minLength: 1, maxLength: 2 });
const kind = <const Kind extends string>(name: Kind) => fc.constant(name);

const hunk = fc.record({ oldStart: fc.nat(), newStart: fc.nat(), lines: few(text.map((line) => `+${line}`)) });
const file = fc.record({ path: text, status: kind('changed'), added: fc.nat(), removed: fc.nat(), hunks: few(hunk) });
const preview = fc.oneof(
  fc.record({ kind: kind('command'), command: text, cwd: text, description: text }),
  fc.record({ kind: kind('diff'), files: few(file) }),
  fc.record({ kind: kind('tool'), tool: text, input: text }),
);
const ranges = few(fc.record({ start: fc.nat(30), end: fc.nat(30) }));
const finding = fc.record({ gate: text, reason: text, details: few(text), ranges });
const options = few(fc.record({ label: text, description: text }));
const question = fc.record({ text, header: text, options, multiSelect: fc.boolean() });

/** Every kind of request that raises a card, with any text in every field. */
export const anyRequest: fc.Arbitrary<Request> = fc.record({
  id: text,
  session: fc.record({
    key: fc.constantFrom('one', 'two', 'three'),
    host: fc.constantFrom(...HOST_IDS),
    root: fc.constant('/nowhere'),
    project: text,
    branch: text,
    enforcement: kind('inbox'),
  }),
  ask: fc.oneof(
    fc.record({ kind: fc.constantFrom('permission', 'step'), preview, note: text }),
    fc.record({ kind: kind('guard'), preview, findings: few(finding), needsWaiver: fc.boolean() }),
    fc.record({ kind: kind('question'), questions: few(question) }),
    fc.record({ kind: kind('script'), question: text, options: few(fc.record({ key: text, label: text })) }),
    fc.record({ kind: kind('plan'), text }),
  ),
});
