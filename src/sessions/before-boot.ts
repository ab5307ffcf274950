/** A process id from before the machine's last start may by now name another process. */
export function isBeforeBoot(time: number): boolean {
  // Loaded here, so that the hooks which never ask do not pay for the module.
  return time < Date.now() - process.getBuiltinModule('node:os').uptime() * 1000;
}
