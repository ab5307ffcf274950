import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { Checkout } from '../project/checkout.ts';
import { readText } from '../state/files.ts';
import { HASH_MARKERS, placeBlock } from './marked-block.ts';

/** What stays on this machine, under `.paqad/`. */
export const LOCAL_PATHS = [
  '/.config',
  '/ledger/',
  '/decisions/pending/',
  '/decisions/audit.jsonl',
  '/scripts/rules/.cache/',
  '/scripts/rules/.history/',
];

/** A worktree whose branch lacks the onboarding has no `.paqad/.gitignore`, but it shares this file. */
export function excludeLocalPaths({ root, git }: Checkout): void {
  if (git?.topLevel !== root) return;
  const path = join(git.commonDir, 'info/exclude');
  const saved = readText(path) ?? '';
  const wanted = placeBlock(saved, HASH_MARKERS, LOCAL_PATHS.map((local) => `/.paqad${local}`).join('\n'));
  if (wanted !== saved) writeFileSync(path, wanted);
}
