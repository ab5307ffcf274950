import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'rolldown';

const ENGINE = '../binaries/yoga-wasm-base64-esm.js';
const INLINE_WASM = /(?<=data:application\/octet-stream;base64,)[\w+/=]{1000,}/;

/**
 * Ink's layout engine waits for its WebAssembly with a top-level `await`, which CommonJS cannot hold. Given
 * Emscripten's `instantiateWasm` option, the same engine is ready as soon as its loader returns.
 */
export const loadYogaAtOnce: Plugin = {
  name: 'load-yoga-at-once',
  load: {
    filter: { id: /yoga-layout[\\/]dist[\\/]src[\\/]index\.js$/ },
    handler(id) {
      const [wasm] = INLINE_WASM.exec(readFileSync(join(id, '..', ENGINE), 'utf8')) ?? [];
      if (!wasm) this.error('yoga-layout no longer holds its WebAssembly inline.');
      return `
        import loadEngine from '${ENGINE}';
        import wrapAssembly from './wrapAssembly.js';
        const compiled = new WebAssembly.Module(Buffer.from('${wasm}', 'base64'));
        const engine = { instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(compiled, imports)) };
        loadEngine(engine);
        export default wrapAssembly(engine);
      `;
    },
  },
  // The engine's own copy is never read.
  transform: { filter: { id: /yoga-wasm-base64-esm\.js$/ }, handler: (code) => code.replace(INLINE_WASM, '') },
};
