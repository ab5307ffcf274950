const REPORTS_ON = '\u001B[?1004h';
const REPORTS_OFF = '\u001B[?1004l';
const FOCUS_IN = '\u001B[I';
const FOCUS_OUT = '\u001B[O';

export type FocusReports = {
  /** What the terminal last said. Nothing until it has said anything. */
  readonly hasFocus: boolean | undefined;
  stop(): void;
};

/** Asks the terminal to report its focus. Ink drops those reports before they become keys, so they are overheard here. */
export function followFocusReports(): FocusReports {
  const { stdin, stdout } = process;
  const reports = { hasFocus: undefined as boolean | undefined, stop };

  function overhear(chunk: Buffer | string): void {
    const [gained, lost] = [chunk.lastIndexOf(FOCUS_IN), chunk.lastIndexOf(FOCUS_OUT)];
    if (gained !== lost) reports.hasFocus = gained > lost;
  }

  // Ink stops reading while an editor has the terminal. A listener left on would take the editor's keys.
  function listen(event: string): void {
    if (event !== 'readable') return;
    stdin.off('data', overhear).on('data', overhear);
    stdout.write(REPORTS_ON);
  }

  function pause(event: string): void {
    if (event !== 'readable') return;
    stdin.off('data', overhear);
    stdout.write(REPORTS_OFF);
    reports.hasFocus = undefined;
  }

  function stop(): void {
    stdin.off('newListener', listen).off('removeListener', pause);
    pause('readable');
  }

  stdin.on('newListener', listen).on('removeListener', pause);
  if (stdin.listenerCount('readable') > 0) listen('readable');
  return reports;
}
