import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { replaceFile } from '../state/files.ts';

export type CachedLoader = {
  /** Runs a chunk once and returns its exports. */
  load(name: string): unknown;
  /** V8 compiles a function when it is first called, so each new code path has more to add to the caches. */
  saveCaches(label: string): void;
};

type Chunk = { readonly module: { exports: unknown }; readonly script: Script };

/**
 * Loads chunks through V8 code caches. The build wraps each chunk in a function, as `require` would. V8 checks only the
 * length of the source against a cache, so a chunk's name must hold a hash of its content.
 */
export function createCachedLoader(chunkFolder: string, cacheFolder: string): CachedLoader {
  const chunks = new Map<string, Chunk>();
  const cachePath = (name: string): string => `${cacheFolder}/${name}-${process.version}-${process.arch}`;
  const requireFromChunk = (id: string): unknown =>
    id.startsWith('./') ? load(id.slice(2)) : process.getBuiltinModule(id);

  function load(name: string): unknown {
    const loaded = chunks.get(name);
    if (loaded) return loaded.module.exports;
    const filename = `${chunkFolder}/${name}`;
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: readCache(cachePath(name)) });
    const module = { exports: {} };
    chunks.set(name, { module, script });
    script.runInThisContext()(module.exports, requireFromChunk, module, filename, chunkFolder);
    return module.exports;
  }

  function saveCaches(label: string): void {
    for (const [name, { script }] of chunks) {
      const marker = `${cachePath(name)}.${label}`;
      if (script.cachedDataRejected !== false || !existsSync(marker)) writeCache(cachePath(name), script, marker);
    }
  }

  return { load, saveCaches };
}

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script, marker: string): void {
  try {
    replaceFile(path, script.createCachedData());
    writeFileSync(marker, '');
  } catch {
    // A read-only install works without a cache, only slower.
  }
}
