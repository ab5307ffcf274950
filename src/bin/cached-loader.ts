import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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
  // V8 drops code that has not run for a while, so a second save could hold less than the first.
  const saved = new Set<string>();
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
    try {
      for (const [name, { script }] of chunks) {
        const marker = `${cachePath(name)}.${label}`;
        if (saved.has(name) || (script.cachedDataRejected === false && existsSync(marker))) continue;
        saved.add(name);
        requireWritable(cacheFolder);
        replaceFile(cachePath(name), script.createCachedData());
        writeFileSync(marker, '');
      }
    } catch {
      // A read-only install works without a cache, only slower.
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

/** Makes no parent folder, which would bring back a copy that `paqad uninstall` has just removed. */
function requireWritable(folder: string): void {
  if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
  accessSync(folder, constants.W_OK);
}
