import { formatPacket, MAX_OPTIONS, type Packet, type PacketFields } from './packet.ts';
import type { Answer, Settlement } from './settlements.ts';

const MAX_ANSWER_LENGTH = 4000;

export type Choice = ({ readonly key: string } | { readonly ownWords: string }) & { readonly why?: string };

export function chooseAnswer({ options }: Packet, choice: Choice): Answer {
  const why = choice.why?.trim() ?? '';
  const ownWords = 'ownWords' in choice ? choice.ownWords.trim() : '';
  if (why.length + ownWords.length > MAX_ANSWER_LENGTH) {
    throw new Error(`An answer and its reason can have ${MAX_ANSWER_LENGTH} characters at most.`);
  }
  const keys = options.map(({ key }) => key);
  if ('key' in choice) {
    const option = options.find(({ key }) => key === choice.key);
    if (!option) throw new Error(`"${choice.key}" is not an option. They are: ${keys.join(', ')}.`);
    return { key: option.key, label: option.label, why, ownWords: false };
  }
  if (ownWords === '') throw new Error('An answer in your own words cannot be empty.');
  if (options.length > MAX_OPTIONS) throw new Error('This packet has no room for another option.');
  let key = 'other';
  for (let count = 2; keys.includes(key); count++) key = `other-${count}`;
  return { key, label: ownWords, why, ownWords: true };
}

/** The resolved file, in the shape that the packet came in. */
export function composeResolved(
  { shape, fields }: Packet,
  { key, label, why, ownWords }: Answer,
  { by, via, at }: Pick<Settlement, 'by' | 'via' | 'at'>,
): string {
  const richDetail = { one_line_preview: label, trade_off: 'Not stated.', evidence: {} };
  const added = ownWords ? [{ option_key: key, label, ...(shape === 'rich' && richDetail) }] : [];
  const options = [...(fields.options as PacketFields[]), ...added];
  // An answer that the asker wrote into the packet must not outlive the real one.
  const { human_response: _response, chosen: _chosen, rationale: _rationale, ...asked } = fields;
  const resolved = { ...asked, options, status: 'resolved' };
  if (shape === 'small') {
    return formatPacket({
      ...resolved,
      chosen: key,
      rationale: why,
      resolved_at: at,
      resolved_by: by,
      resolved_via: via,
    });
  }
  const response = {
    chosen_option_key: key,
    intent: 'explicit',
    explanation_rounds_used: 0,
    responded_at: at,
    responded_by: by,
    responded_via: via,
    carry_over_scope: 'none',
    note: why || undefined,
  };
  return formatPacket({ ...resolved, human_response: response });
}
