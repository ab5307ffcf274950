import type { Dashboard } from '../dashboard/dashboard.ts';

const REPORTS_ON = '\u001B[?1004h';
const REPORTS_OFF = '\u001B[?1004l';
const FOCUS_IN = '\u001B[I';
const FOCUS_OUT = '\u001B[O';

export type FocusReports = {
  /** What the terminal last said. Nothing until it has said anything. */
  readonly hasFocus: boolean | undefined;
  stop(): void;
};

/** For a dashboard that has been drawn. Ink drops focus reports before they become keys, so they are overheard here. */
export function followFocusReports(dashboard: Dashboard): FocusReports {
  const { stdin, stdout } = process;
  const reports = { hasFocus: undefined as boolean | undefined, stop };
  const { lendTerminal } = dashboard;
  let stopped = false;

  function overhear(chunk: Buffer | string): void {
    const [gained, lost] = [chunk.lastIndexOf(FOCUS_IN), chunk.lastIndexOf(FOCUS_OUT)];
    if (gained !== lost) reports.hasFocus = gained > lost;
  }

  function listen(): void {
    if (stopped) return;
    stdin.off('data', overhear).on('data', overhear);
    stdout.write(REPORTS_ON);
  }

  function pause(): void {
    stdin.off('data', overhear);
    stdout.write(REPORTS_OFF);
    reports.hasFocus = undefined;
  }

  function stop(): void {
    stopped = true;
    pause();
  }

  // An editor would get the reports as text, and lose its keys to the listener.
  dashboard.lendTerminal = (work) => {
    pause();
    return lendTerminal(work).finally(listen);
  };
  listen();
  return reports;
}
