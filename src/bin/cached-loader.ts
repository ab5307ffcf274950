import { readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { Script } from 'node:vm';
import { replaceFile } from '../state/files.ts';

export type CachedLoader = {
  /** Runs a CommonJS chunk once and returns its exports. */
  load(name: string): unknown;
  /** V8 compiles a function when it is first called, so each new code path has more to add to the caches. */
  saveCaches(label: string): void;
};

type CodeCache = { readonly labels: readonly string[]; readonly data: Buffer };
type Chunk = { readonly module: { exports: unknown }; readonly script: Script; readonly labels: readonly string[] };

/**
 * Loads chunks through V8 code caches. V8 checks only the length of the source against a cache, so a chunk's name must
 * hold a hash of its content.
 */
export function createCachedLoader(chunkFolder: string, cacheFolder: string): CachedLoader {
  const chunks = new Map<string, Chunk>();
  const cachePath = (name: string): string => `${cacheFolder}${sep}${name}-${process.version}-${process.arch}`;
  const requireFromChunk = (id: string): unknown => (id.startsWith('./') ? load(id.slice(2)) : require(id));

  function load(name: string): unknown {
    const loaded = chunks.get(name);
    if (loaded) return loaded.module.exports;
    const filename = chunkFolder + sep + name;
    const cache = readCache(cachePath(name));
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: cache?.data });
    const module = { exports: {} };
    chunks.set(name, { module, script, labels: cache && !script.cachedDataRejected ? cache.labels : [] });
    script.runInThisContext()(module.exports, requireFromChunk, module, filename, chunkFolder);
    return module.exports;
  }

  function saveCaches(label: string): void {
    for (const [name, { script, labels }] of chunks) {
      if (!labels.includes(label)) writeCache(cachePath(name), script, [...labels, label]);
    }
  }

  return { load, saveCaches };
}

/** The file is one line of tab-separated labels, then V8's data. */
function readCache(path: string): CodeCache | undefined {
  try {
    const file = readFileSync(path);
    const lineEnd = file.indexOf(10);
    return { labels: file.toString('utf8', 0, lineEnd).split('\t'), data: file.subarray(lineEnd + 1) };
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script, labels: readonly string[]): void {
  try {
    replaceFile(path, Buffer.concat([Buffer.from(`${labels.join('\t')}\n`), script.createCachedData()]));
  } catch {
    // A read-only install works without a cache, only slower.
  }
}
