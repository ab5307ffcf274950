import { chmod } from 'node:fs/promises';
import { defineConfig, type InputOptions, type OutputOptions, type Plugin } from 'rolldown';
import { collectLicenceNotices } from './scripts/licence-notices.ts';

/** Ink imports `process`, which puts its `DEV` switch, and so react-devtools-core, out of the reach of `define`. */
const dropInkDevtools: Plugin = {
  name: 'drop-ink-devtools',
  transform: {
    filter: { id: /node_modules[\\/]ink[\\/]/, code: 'DEV' },
    handler: (code) => code.replaceAll("process.env['DEV'] === 'true'", 'false'),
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
let hookEntry = '';

const recordModules: Plugin = {
  name: 'record-modules',
  renderChunk(_code, chunk) {
    for (const id of chunk.moduleIds) bundledModules.add(id);
  },
};

const recordHookEntry: Plugin = {
  name: 'record-hook-entry',
  generateBundle(_options, bundle) {
    const entry = Object.values(bundle).find((file) => file.type === 'chunk' && file.isEntry);
    hookEntry = entry?.fileName.replace('hook/', '') ?? this.error('The hook bundle has no entry.');
  },
};

const finishBin: Plugin = {
  name: 'finish-bin',
  renderChunk: (code) => code.replace('HOOK_ENTRY', JSON.stringify(hookEntry)),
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
  {
    ...productionInput,
    input: 'src/hook/main.ts',
    preserveEntrySignatures: 'allow-extension',
    plugins: [recordModules, recordHookEntry],
    output: {
      ...productionOutput,
      cleanDir: true,
      format: 'cjs',
      entryFileNames: 'hook/[name]-[hash].cjs',
      chunkFileNames: 'hook/[name]-[hash].cjs',
      // Code that comes from a V8 code cache cannot call `import()`.
      dynamicImportInCjs: false,
      // What every hook needs stays in one file, however many lazy chunks share it.
      codeSplitting: { groups: [{ name: 'main', tags: ['$initial'] }] },
    },
  },
  {
    ...productionInput,
    input: 'src/cli/main.ts',
    plugins: [...productionInput.plugins, recordModules],
    output: { ...productionOutput, entryFileNames: 'cli/main.mjs', chunkFileNames: 'cli/[name]-[hash].mjs' },
  },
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
