import type { SourceRange } from '../../shell/analysis.ts';
import type { Request } from '../../socket/protocol.ts';
import { textLines } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import type { Card } from '../panel.ts';
import { guardCard } from './guard.ts';
import { canForcePrompt, standardActions, type HeldCard } from './held-card.ts';
import { previewLines, type ShownCall } from './preview-lines.ts';
import { questionCard } from './question.ts';
import { rememberAction } from './remember.ts';
import { scriptQuestionCard } from './script-question.ts';

export function requestCard({ ask }: Request, held: HeldCard): Card | undefined {
  const { allow, refuse, handBack } = standardActions(held);
  switch (ask.kind) {
    case 'decision':
      return undefined;
    case 'guard':
      return guardCard(ask, held);
    case 'question':
      return questionCard(ask.questions, held);
    case 'plan':
      return {
        ...held.base,
        title: 'Plan',
        lines: markdownLines(ask.text),
        actions: {
          allow: { ...allow, label: 'approve' },
          refuse: { ...refuse, label: 'send back', prompt: 'Feedback' },
          handBack,
        },
      };
    case 'script':
      return scriptQuestionCard(ask, held);
    case 'permission':
      return {
        ...callCard('Permission', ask, held, ask.uncovered),
        actions: { allow, refuse, handBack, ...rememberAction(ask.rememberable ?? [], held) },
      };
    case 'step':
      return { ...callCard('Step', ask, held), actions: { allow, refuse, ...(canForcePrompt(held) && { handBack }) } };
  }
}

function callCard(
  title: string,
  shown: ShownCall,
  { base }: HeldCard,
  uncovered: readonly SourceRange[] = [],
): Omit<Card, 'actions'> {
  const { preview } = shown;
  const hint =
    uncovered.length > 0
      ? textLines('Read-only commands are remembered. The marked part is not one.', 'attention')
      : [];
  return {
    ...base,
    title,
    lines: [...previewLines(shown, base.session?.root, uncovered), ...hint],
    readToEnd: preview.kind !== 'diff' || preview.files.length > 1,
  };
}
