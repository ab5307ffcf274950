import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createCachedLoader } from './cached-loader.ts';

/** The hook bundle's file name, which holds a hash of its content. Filled in by the build. */
declare const HOOK_ENTRY: string;

type HookBundle = typeof import('../hook/main.ts');

if (process.argv[2] === 'hook') void startHook(process.argv.slice(3));
else void import(pathToFileURL(join(__dirname, 'cli/main.mjs')).href);

async function startHook(args: readonly string[]): Promise<void> {
  const loader = createCachedLoader(join(__dirname, 'hook'), join(__dirname, 'cache'));
  const label = await (loader.load(HOOK_ENTRY) as HookBundle).runHook(args);
  process.on('exit', () => loader.saveCaches(label));
}
