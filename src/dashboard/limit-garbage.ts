/** V8 ties a code cache to its flags, so they change only after `src/bin/paqad.ts` has saved the caches. */
const LIMIT_AFTER_MS = 800;

/** Under a stream of events V8 would hold several times as much garbage as the dashboard has data. Returns how to stop. */
export function limitGarbage(): () => void {
  const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);
  const timer = setTimeout(() => setFlags('--semi-space-growth-factor=1 --heap-growing-percent=50'), LIMIT_AFTER_MS);
  return () => {
    clearTimeout(timer);
    // V8's defaults, for the caches that are saved at exit.
    setFlags('--semi-space-growth-factor=2 --heap-growing-percent=0');
  };
}
