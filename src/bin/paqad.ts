import { createCachedLoader } from './cached-loader.ts';

/** The bundles' file names, which hold a hash of their content. Filled in by the build. */
declare const HOOK_ENTRY: string;
declare const STATUS_ENTRY: string;
declare const CLI_ENTRY: string;

type HookBundle = typeof import('../hook/main.ts');
type StatusBundle = typeof import('../tmux/status-line.ts');
type CliBundle = typeof import('../cli/main.ts');

/** By then a dashboard has drawn, and it may well end by a signal that leaves no time to save. */
const SAVE_CACHES_AFTER_MS = 700;

// The launcher hides this from a hook, because Node takes longer to parse the certificates than the hook to run.
if (process.env.HIDDEN_NODE_EXTRA_CA_CERTS) {
  process.env.NODE_EXTRA_CA_CERTS = process.env.HIDDEN_NODE_EXTRA_CA_CERTS;
  delete process.env.HIDDEN_NODE_EXTRA_CA_CERTS;
}

const args = process.argv.slice(2);
if (args[0] === 'hook') void runCached(HOOK_ENTRY, (bundle) => (bundle as HookBundle).runHook(args.slice(1)));
else if (args.join('\n') === 'status\n--tmux') void runCached(STATUS_ENTRY, startStatusLine);
else startCli();

/** `run` gives a name for the code that it ran. */
async function runCached(entry: string, run: (bundle: unknown) => string | Promise<string>): Promise<void> {
  const loader = createCachedLoader(`${__dirname}/hook`, `${__dirname}/cache`);
  const label = await run(loader.load(entry));
  process.on('exit', () => loader.saveCaches(label));
}

function startStatusLine(bundle: unknown): string {
  return (bundle as StatusBundle).printStatusLine();
}

function startCli(): void {
  const loader = createCachedLoader(`${__dirname}/cli`, `${__dirname}/cache`);
  (loader.load(CLI_ENTRY) as CliBundle).runCli(args, (label) => {
    setTimeout(() => loader.saveCaches(label), SAVE_CACHES_AFTER_MS).unref();
    process.on('exit', () => loader.saveCaches(label));
  });
}
