import { ADAPTERS } from '../../hosts/adapters.ts';
import type { Request } from '../../socket/protocol.ts';
import { line, span } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import type { Card } from '../panel.ts';
import { standardActions, type HeldCard } from './held-card.ts';
import { previewLines } from './preview-lines.ts';
import { questionCard } from './question.ts';

export function requestCard({ ask, session }: Request, held: HeldCard): Card {
  const { allow, refuse, handBack } = standardActions(held);
  switch (ask.kind) {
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
      // A step has no prompt of its own to go back to, unless the host lets a hook force one.
      const canHandBack = ask.kind === 'permission' || (session && ADAPTERS[session.host].canForcePrompt);
      return {
        ...held.base,
        title: ask.kind === 'step' ? 'Step' : 'Permission',
        lines: [...(ask.note ? [line(span(ask.note, 'attention'))] : []), ...previewLines(ask.preview, session?.root)],
        readToEnd: ask.preview.kind !== 'diff' || ask.preview.files.length > 1,
        actions: { allow, refuse, ...(canHandBack && { handBack }) },
      };
    }
  }
}
