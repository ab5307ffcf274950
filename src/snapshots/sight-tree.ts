import type { Checkout } from '../project/checkout.ts';
import { errorMessage } from '../text/format.ts';
import { takeSnapshot } from './take-snapshot.ts';
import type { Sighting } from './track.ts';

/** A snapshot, or why it failed. Outside git, neither. */
export async function sightTree(checkout: Checkout): Promise<Sighting> {
  if (!checkout.git) return { at: Date.now() };
  try {
    // A file that vanishes while git reads it fails one attempt.
    const snapshot = await takeSnapshot(checkout).catch((error: unknown) => {
      if (errorMessage(error).startsWith('git failed')) return takeSnapshot(checkout);
      throw error;
    });
    return { at: Date.now(), snapshot, branch: checkout.git.branch };
  } catch (error) {
    return { at: Date.now(), failure: `a snapshot failed: ${errorMessage(error)}` };
  }
}
