import type { Request } from '../../socket/protocol.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import type { Card } from '../panel.ts';
import { guardCard } from './guard.ts';
import { canForcePrompt, standardActions, type HeldCard } from './held-card.ts';
import { previewLines } from './preview-lines.ts';
import { questionCard } from './question.ts';

export function requestCard({ ask, session }: Request, held: HeldCard): Card | undefined {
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
    case 'permission':
    case 'step': {
      const canHandBack = ask.kind === 'permission' || canForcePrompt(held);
      return {
        ...held.base,
        title: ask.kind === 'step' ? 'Step' : 'Permission',
        lines: previewLines(ask, session?.root),
        readToEnd: ask.preview.kind !== 'diff' || ask.preview.files.length > 1,
        actions: { allow, refuse, ...(canHandBack && { handBack }) },
      };
    }
  }
}
