import { join } from 'node:path';
import type { Outcome } from '../gates/outcome.ts';
import { plural } from '../text/format.ts';
import type { Loaded } from './loaded.ts';
import { spellRequest } from './parts.ts';
import { planLoading } from './plan-loading.ts';
import { coversPath, type Rule } from './rule.ts';

const NAMES_SHOWN = 5;

export type UnloadedFacts = {
  readonly root: string;
  readonly rules: readonly Rule[];
  readonly unloaded: readonly Rule[];
  /** The source files that the call writes. */
  readonly paths: readonly string[];
  readonly loaded: Loaded;
  /** The same refusal asks for `paqad load`. */
  readonly followsLoad: boolean;
  /** The agent's commands start in a folder below the root. */
  readonly isBelowRoot: boolean;
};

export function refuseUnloaded(facts: UnloadedFacts): Outcome {
  const { root, rules, unloaded, loaded, followsLoad, isBelowRoot } = facts;
  const paths = [...new Set(unloaded.flatMap((rule) => facts.paths.find((path) => coversPath(rule, path)) ?? []))];
  const { requests, leavesMore } = planLoading(rules, paths, loaded, followsLoad);
  const commands = requests.map((request) =>
    spellRequest({ ...request, paths: request.paths.map((path) => (isBelowRoot ? join(root, path) : path)) }),
  );
  const reason = [
    `The rules for ${nameSome(paths)} are not loaded in their current text: ${nameSome(unloaded.map(({ path }) => path))}.`,
    'Reading a rule file whole also loads it.',
    ...(leavesMore ? ['They are too long for one call, so more will follow.'] : []),
  ].join(' ');
  const clearWith = followsLoad ? ['load', ...commands] : commands;
  return { kind: 'refuse', gate: 'rules', root, reason, clearWith, waiverSubject: 'loading' };
}

function nameSome(names: readonly string[]): string {
  const rest = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (rest > 0 ? ` and ${plural(rest, 'other')}` : '');
}
