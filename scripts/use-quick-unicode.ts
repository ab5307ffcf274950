import { resolve } from 'node:path';
import type { Plugin } from 'rolldown';

const QUICK_UNICODE = resolve('src/text/quick-unicode.ts');

/** Gives Ink the shortcuts for plain text in src/text/quick-unicode.ts. */
export const useQuickUnicode: Plugin = {
  name: 'use-quick-unicode',
  resolveId: {
    filter: { id: /^string-width$/ },
    handler: (_id, importer) => (importer?.startsWith(resolve('src')) ? null : QUICK_UNICODE),
  },
  transform: {
    filter: { id: /(?:ansi-tokenize[\\/]build[\\/]tokenize|ink[\\/]build[\\/]line-update)\.js$/ },
    handler: (code) =>
      `import { quickSegmenter } from ${JSON.stringify(QUICK_UNICODE)};\n` +
      code.replace(/new Intl\.Segmenter\(undefined, \{ granularity: ["']grapheme["'] \}\)/, 'quickSegmenter'),
  },
};
