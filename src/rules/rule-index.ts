import { VERSION } from '../setup/self.ts';
import { readText } from '../state/files.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { FORMAT_VERSION, parseVersioned, writeRecord } from '../state/records.ts';
import { listRuleFiles, type RuleFile } from './rule-files.ts';
import { dropSwitchedOff, type Rule } from './rule.ts';

// File times tick coarsely, so a file this fresh could change again and keep its stamp.
const SETTLE_MS = 50;

type RuleIndex = { readonly v: number; readonly stamp: string; readonly rules: readonly Rule[] };

/** The rules in force, without reading their files while none of them has changed. */
export async function readRuleIndex(root: string): Promise<readonly Rule[]> {
  const files = listRuleFiles(root);
  if (files.length === 0) return [];
  const path = checkoutStatePath(root, 'rule-index.json');
  // Another release may cut the same text into other pieces.
  const stamp = VERSION + files.map(({ path: name, stats }) => `${name} ${stats?.size} ${stats?.ctimeMs}`).join();
  const index = parseVersioned(readText(path) ?? '') as RuleIndex | undefined;
  const isCurrent = index?.v === FORMAT_VERSION && index.stamp === stamp;
  return dropSwitchedOff(root, isCurrent ? index.rules : await rebuildIndex(root, files, path, stamp));
}

async function rebuildIndex(root: string, files: readonly RuleFile[], path: string, stamp: string): Promise<Rule[]> {
  const isSettled = files.every(({ stats }) => stats && Math.abs(Date.now() - stats.ctimeMs) > SETTLE_MS);
  const { readRule } = await import('./read-rules.ts');
  const rules = files
    .map((file) => readRule(root, file))
    .map((rule) => ({ ...rule, pieces: rule.pieces.map(({ key, bytes }) => ({ key, bytes })) }));
  try {
    if (isSettled) writeRecord(path, { stamp, rules });
  } catch {
    // Without an index the gate is only slower.
  }
  return rules;
}
