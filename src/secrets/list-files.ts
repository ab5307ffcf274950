import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runGit, splitEntries } from '../git/run-git.ts';
import type { Checkout } from '../project/checkout.ts';

const LISTING_TIMEOUT_MS = 60_000;
const NOT_OWN = /^(?:node_modules|vendor|\.?venv|\.git)$/;

/** The tracked and unignored files, from the checkout's root. A tracked one may be gone from the disk. */
export async function listCheckoutFiles({ root, git }: Checkout): Promise<string[]> {
  if (!git) return walk(root, '');
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  return [...new Set(splitEntries(await runGit(root, args, { timeoutMs: LISTING_TIMEOUT_MS })))];
}

function walk(root: string, below: string): string[] {
  return readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return below + entry.name;
    return NOT_OWN.test(entry.name) ? [] : walk(root, `${below}${entry.name}/`);
  });
}
