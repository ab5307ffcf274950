import { findSecrets, type Secret, type SourceText } from './find.ts';
import type { FileText, SkipCause } from './read-file.ts';

export type ScannedFile = Omit<SourceText, 'text'> & { readonly read: () => FileText | Promise<FileText> };

export type Scan = {
  readonly secrets: readonly Secret[];
  readonly skipped: readonly { readonly path: string; readonly cause: SkipCause }[];
};

const BATCH_CHARACTERS = 8_000_000;

/** Scans any number of files, holding only a batch of them in memory. */
export async function scanFiles(files: readonly ScannedFile[], onProgress?: (done: number) => void): Promise<Scan> {
  const secrets: Secret[][] = [];
  const skipped: Scan['skipped'][number][] = [];
  let batch: SourceText[] = [];
  let size = 0;
  for (const [index, { path, read, readBefore }] of files.entries()) {
    const { text, skipped: cause } = await read();
    if (cause) skipped.push({ path, cause });
    batch.push({ path, text, readBefore });
    size += text.length;
    if (size > BATCH_CHARACTERS || index === files.length - 1) {
      secrets.push(await findSecrets(batch));
      [batch, size] = [[], 0];
    }
    onProgress?.(index + 1);
  }
  return { secrets: secrets.flat(), skipped };
}

/** The files that may hold text and were not scanned. */
export function describeUnscanned({ skipped }: Scan): string[] {
  return skipped.flatMap(({ path, cause }) => (cause === 'binary' ? [] : `${path} (${cause})`));
}
