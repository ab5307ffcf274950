import { flag } from '../config/kinds.ts';
import { readAssignments } from '../config/sources.ts';
import { matchesTrigger } from './triggers.ts';

export const RULES_FOLDER = 'docs/instructions/rules';
export const SCRIPT_MAP = `${RULES_FOLDER}/rule-script-map.yml`;

/** What the gate needs to know about one Markdown file of rules. */
export type Rule = {
  /** From the project's root. */
  readonly path: string;
  /** Empty for a rule that is always on. */
  readonly triggers: readonly string[];
  /** The setting that has to be on for it to apply. */
  readonly flag?: string;
  /** Its text as printed: one piece, unless it is too long for one command's output. */
  readonly pieces: readonly Piece[];
};

/** The unit of loading. `key` changes with the rule's path and text. */
export type Piece = { readonly key: string; readonly bytes: number };

export function isAlwaysOn({ triggers }: Rule): boolean {
  return triggers.length === 0;
}

export function coversPath(rule: Rule, path: string): boolean {
  return isAlwaysOn(rule) || rule.triggers.some((trigger) => matchesTrigger(trigger, path));
}

/** Variables are not consulted: the hook and the agent's commands have different ones, and must agree. */
export function dropSwitchedOff<Each extends Rule>(root: string, rules: readonly Each[]): readonly Each[] {
  if (!rules.some((rule) => rule.flag)) return rules;
  const values = new Map(readAssignments(root, {}).map(({ key, text }) => [key, text]));
  return rules.filter((rule) => !rule.flag || flag(false).parse(values.get(rule.flag) ?? '') === true);
}
