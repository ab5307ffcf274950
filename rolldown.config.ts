import { chmod } from 'node:fs/promises';
import { defineConfig, type InputOptions, type OutputOptions, type Plugin, type RolldownOptions } from 'rolldown';
import { collectLicenceNotices } from './scripts/licence-notices.ts';
import { loadYogaAtOnce } from './scripts/load-yoga-at-once.ts';
import { useQuickUnicode } from './scripts/use-quick-unicode.ts';

/** Ink imports `process`, which puts its `DEV` switch, and so react-devtools-core, out of the reach of `define`. */
const dropInkDevtools: Plugin = {
  name: 'drop-ink-devtools',
  transform: {
    filter: { id: /node_modules[\\/]ink[\\/]/, code: 'DEV' },
    handler: (code) =>
      code
        .replaceAll("process.env['DEV'] === 'true'", 'false')
        // CommonJS cannot hold a top-level `await`, even one that never runs.
        .replace(/await (?=import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g, ''),
  },
};

/** Also used for the Ink app that the benchmark compares the dashboard with. */
export const productionInput = {
  platform: 'node',
  // Some packages' CommonJS builds find their own files at run time, which no bundle can follow.
  resolve: { mainFields: ['module', 'main'] },
  transform: { target: 'node20.19', define: { 'process.env.NODE_ENV': '"production"' } },
  plugins: [dropInkDevtools],
} satisfies InputOptions;

const productionOutput = { dir: 'dist', minify: true, comments: false, strict: true } satisfies OutputOptions;

const bundledModules = new Set<string>();
const cachedEntries = new Map<string, string>();

const recordModules: Plugin = {
  name: 'record-modules',
  renderChunk(_code, chunk) {
    for (const id of chunk.moduleIds) bundledModules.add(id);
  },
};

/** A bundle that `paqad.cjs` runs through the code cache, and finds under the name that replaces `placeholder`. */
function cachedBundle(input: string, placeholder: string, folder = 'hook'): RolldownOptions {
  const recordEntry: Plugin = {
    name: 'record-entry',
    generateBundle(_options, bundle) {
      const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry);
      cachedEntries.set(
        placeholder,
        entry?.fileName.replace(`${folder}/`, '') ?? this.error(`${input} gave no entry.`),
      );
    },
  };
  return {
    ...productionInput,
    input,
    preserveEntrySignatures: 'allow-extension',
    plugins: [dropInkDevtools, loadYogaAtOnce, useQuickUnicode, recordModules, recordEntry],
    output: {
      ...productionOutput,
      cleanDir: placeholder === 'HOOK_ENTRY',
      format: 'cjs',
      entryFileNames: `${folder}/[name]-[hash].cjs`,
      chunkFileNames: `${folder}/[name]-[hash].cjs`,
      // Code that comes from a V8 code cache cannot call `import()`.
      dynamicImportInCjs: false,
      // Both save the loader a copy of the source.
      charset: 'ascii',
      postBanner: '(function(exports,require,module,__filename,__dirname){',
      postFooter: '})',
      // What every run needs stays in one file, however many lazy chunks share it.
      codeSplitting: { groups: [{ name: 'main', tags: ['$initial'] }] },
    },
  };
}

const finishBin: Plugin = {
  name: 'finish-bin',
  renderChunk: (code) =>
    code.replace(/HOOK_ENTRY|STATUS_ENTRY|CLI_ENTRY/g, (name) => JSON.stringify(cachedEntries.get(name))),
  generateBundle() {
    this.emitFile({
      type: 'asset',
      fileName: 'THIRD-PARTY-NOTICES.txt',
      source: collectLicenceNotices(bundledModules),
    });
  },
  writeBundle: () => chmod('dist/paqad.cjs', 0o755),
};

// Built in this order: the first empties dist/, and the last needs to know what the others hold.
export default defineConfig([
  cachedBundle('src/hook/main.ts', 'HOOK_ENTRY'),
  cachedBundle('src/tmux/status-line.ts', 'STATUS_ENTRY'),
  cachedBundle('src/cli/main.ts', 'CLI_ENTRY', 'cli'),
  {
    ...productionInput,
    input: 'src/bin/paqad.ts',
    plugins: [finishBin],
    output: {
      ...productionOutput,
      format: 'cjs',
      entryFileNames: 'paqad.cjs',
      postBanner: '#!/usr/bin/env node',
    },
  },
]);
