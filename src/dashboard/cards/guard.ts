import type { Ask } from '../../socket/protocol.ts';
import { BLANK_LINE, span, textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';
import { canForcePrompt, standardActions, type HeldCard } from './held-card.ts';
import { previewLines } from './preview-lines.ts';

/** A call that a gate stopped. Under `block` it takes a waiver, so `y`, the key of habit, does nothing. */
export function guardCard(ask: Extract<Ask, { kind: 'guard' }>, held: HeldCard): Card {
  const { allow, refuse, handBack } = standardActions(held);
  const tone = ask.needsWaiver ? 'bad' : 'attention';
  const findings = ask.findings.flatMap(({ reason, details = [] }) => [
    ...textLines(reason, tone),
    ...details.map((detail) => ({ gutter: [span('  ')], spans: [span(detail)] })),
  ]);
  const preview = previewLines(
    ask,
    held.base.session?.root,
    ask.findings.flatMap(({ ranges }) => ranges ?? []),
  );
  return {
    ...held.base,
    title: 'Guard',
    tone,
    lines: ask.preview.kind === 'command' ? [...preview, ...findings] : [...findings, BLANK_LINE, ...preview],
    readToEnd: true,
    actions: ask.needsWaiver ? { waive: allow, refuse } : { allow, refuse, ...(canForcePrompt(held) && { handBack }) },
  };
}
