import { quoteWord } from '../entry/paqad-command.ts';
import { coversPath, isAlwaysOn, type Piece, type Rule } from './rule.ts';

/** The most that one command may print and still reach the model whole. Claude Code cuts first, at 30,000. */
export const OUTPUT_BYTES = 29_000;
/** The most rule text in one run of paqad. The rest of the room is for whatever else is on the command line. */
const PART_BYTES = 22_000;
/** Codex shows only 10,000 bytes to a model that it does not know. */
export const SHORT_PART_BYTES = 8000;

/** What one `paqad rules load` asks for. */
export type LoadRequest = {
  /** From the project's root. */
  readonly paths: readonly string[];
  readonly skipAlwaysOn?: boolean;
  readonly short?: boolean;
  /** From 1. */
  readonly part?: number;
};

/** The text of a request's rules, in parts that each fit one command's output. */
export function splitIntoParts<Each extends Rule>(
  rules: readonly Each[],
  { paths, skipAlwaysOn, short }: LoadRequest,
): Each['pieces'][number][][] {
  const triggered = rules.filter((rule) => !isAlwaysOn(rule) && paths.some((path) => coversPath(rule, path)));
  const chosen = [...triggered, ...(skipAlwaysOn ? [] : rules.filter(isAlwaysOn))];
  const parts: Each['pieces'][number][][] = [];
  let room = 0;
  for (const piece of chosen.flatMap(({ pieces }) => pieces)) {
    if (piece.bytes > room) {
      parts.push([]);
      room = short ? SHORT_PART_BYTES : PART_BYTES;
    }
    parts.at(-1)?.push(piece);
    room -= piece.bytes;
  }
  return parts;
}

export function countBytes(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** The arguments of the paqad command, quoted for a shell. */
export function spellRequest({ paths, skipAlwaysOn, short, part = 1 }: LoadRequest): string {
  const words = paths.map((path) => quoteWord(path.startsWith('-') ? `./${path}` : path));
  const options = [skipAlwaysOn && '--skip-always-on', short && '--short', part > 1 && `--part ${part}`];
  return ['rules load', ...words, ...options].filter(Boolean).join(' ');
}
