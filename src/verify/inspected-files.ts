import type { Checkout } from '../project/checkout.ts';
import { readContents, type Contents } from '../snapshots/read-contents.ts';
import type { InspectedFile } from './inspection.ts';
import type { ChangedFile } from './verdict.ts';

/** As far as git looks to tell a binary file. */
const SNIFFED_BYTES = 8000;

/** A file in both lists is compared with its older, carried version. The first text that is asked for reads them all. */
export function toInspectedFiles(
  checkout: Checkout,
  files: readonly ChangedFile[],
  carried: readonly ChangedFile[] = [],
): InspectedFile[] {
  const earlier = new Map(carried.map((file) => [file.path, file]));
  const own = new Set(files.map(({ path }) => path));
  const all = [
    ...files.map((file) => {
      const { before, status, renamedFrom } = earlier.get(file.path) ?? file;
      return { ...file, before, status, renamedFrom, carried: false };
    }),
    ...carried.flatMap((file) => (own.has(file.path) ? [] : { ...file, carried: true })),
  ];
  let contents: Promise<Contents[]> | undefined;
  const read = async (at: number, side: 'before' | 'after'): Promise<string | undefined> => {
    const bytes = (await (contents ??= readContents(checkout, all)))[at]?.[side];
    return bytes?.subarray(0, SNIFFED_BYTES).includes(0) ? undefined : bytes?.toString().replace(/^\uFEFF/, '');
  };
  return all.map((file, at) => ({ ...file, readBefore: () => read(at, 'before'), readAfter: () => read(at, 'after') }));
}
