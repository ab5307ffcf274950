import { errorMessage } from '../text/format.ts';

export const MAX_PACKET_KB = 256;
export const MAX_OPTIONS = 20;

export type PacketFields = Readonly<Record<string, unknown>>;

export type DecisionOption = {
  readonly key: string;
  readonly label: string;
  readonly preview?: string;
  readonly tradeOff?: string;
  readonly detail?: string;
};

/** What both of paqad-ai's packet shapes say. */
export type Packet = {
  readonly shape: 'small' | 'rich';
  readonly category: string;
  readonly title: string;
  readonly context: string;
  readonly options: readonly DecisionOption[];
  readonly recommendation?: string;
  readonly recommendationReason?: string;
  /** The key of the session that raised it. */
  readonly askedBy?: string;
  /** What the file claims was answered. Anyone can write that. */
  readonly claimed?: { readonly key: string; readonly why?: string; readonly by?: string; readonly at?: string };
  /** The whole file, so that resolving keeps what paqad does not read. */
  readonly fields: PacketFields;
};

/** Throws with the cause when the text is no packet. */
export function parsePacket(text: string): Packet {
  const fields = parseObject(text);
  const shape = 'decision_id' in fields ? 'rich' : 'small';
  return {
    shape,
    category: optionalText(fields.category) ?? 'uncategorised',
    title: requireText(fields, shape === 'rich' ? 'question' : 'title'),
    context: optionalText(fields.context) ?? '',
    options: parseOptions(fields.options),
    recommendation: optionalText(fields.recommendation),
    recommendationReason: optionalText(fields.recommendation_reason),
    askedBy: optionalText(fields.asked_by)?.match(/^[\w-]{1,120}$/)?.[0],
    claimed: parseClaim(fields),
    fields,
  };
}

export function formatPacket(fields: PacketFields): string {
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}

/** Nothing when the recommendation, if there is one, is an option's key. */
export function describeStrayRecommendation({ recommendation, options }: Packet): string | undefined {
  if (recommendation === undefined || options.some(({ key }) => key === recommendation)) return undefined;
  return `It recommends "${recommendation}", which is not the key of an option.`;
}

function parseObject(text: string): PacketFields {
  if (text.trim() === '') throw new Error('the file is empty');
  if (text.includes('\0')) throw new Error('it is not UTF-8 text');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON (${errorMessage(error)})`, { cause: error });
  }
  if (!isObject(value)) throw new Error('it is not a JSON object');
  return value;
}

function parseOptions(value: unknown): DecisionOption[] {
  if (!Array.isArray(value) || value.length < 2 || value.length > MAX_OPTIONS + 1) {
    throw new Error(`"options" must list 2 to ${MAX_OPTIONS} options`);
  }
  const options = value.map((item: unknown, index) => {
    const fields = isObject(item) ? item : {};
    return {
      key: requireText(fields, 'option_key', index),
      label: requireText(fields, 'label', index),
      preview: optionalText(fields.one_line_preview),
      tradeOff: optionalText(fields.trade_off),
      detail: optionalText(fields.technical_detail),
    };
  });
  const twin = options.find(({ key }, index) => options.findIndex((other) => other.key === key) < index);
  if (twin) throw new Error(`two options have the key "${twin.key}"`);
  return options;
}

function parseClaim(fields: PacketFields): Packet['claimed'] {
  const response = isObject(fields.human_response) ? fields.human_response : {};
  const key = optionalText(response.chosen_option_key ?? fields.chosen);
  if (key === undefined) return undefined;
  return {
    key,
    why: optionalText(response.note ?? fields.rationale),
    by: optionalText(response.responded_by ?? fields.resolved_by),
    at: optionalText(response.responded_at ?? fields.resolved_at),
  };
}

function requireText(fields: PacketFields, name: string, optionIndex?: number): string {
  const text = optionalText(fields[name]);
  if (text !== undefined) return text;
  throw new Error(`"${name}"${optionIndex === undefined ? '' : ` of option ${optionIndex + 1}`} must be a text`);
}

function optionalText(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function isObject(value: unknown): value is PacketFields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
