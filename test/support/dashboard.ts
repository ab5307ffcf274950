import type { Project } from './project.ts';
import { Terminal, type TerminalOptions } from './terminal.ts';
import type { Pattern } from './wait-until.ts';
import { paqadCommand, World } from './world.ts';

/** Starts `paqad tui` in a project, or outside any, and waits for its first frame. */
export async function openDashboard(place: Project | World, options?: TerminalOptions): Promise<Dashboard> {
  const world = place instanceof World ? place : place.world;
  const dashboard = new Dashboard(world, paqadCommand('tui'), { cwd: place.root, ...options });
  await dashboard.until(() => /^\s*paqad\s/.test(dashboard.header()), 'the dashboard to open');
  return dashboard;
}

export class Dashboard extends Terminal {
  header(): string {
    return this.lines()[0] ?? '';
  }

  footer(): string {
    return this.screen().split('\n').at(-1)?.trim() ?? '';
  }

  /** The card on screen from its title to its lower border, or '' when there is none. */
  card(): string {
    return /╭[^]*╯/.exec(this.screen())?.[0] ?? '';
  }

  /** Waits for a card such as `Step` or `Step · shop · claude`, with `contents` on screen. */
  waitForCard(title: string, ...contents: Pattern[]): Promise<void> {
    return this.waitFor(new RegExp(`╭─+ ${title.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`), ...contents);
  }

  waitForNoCard(): Promise<void> {
    return this.waitForGone(/╭─+ .* · /);
  }

  /** Presses a deciding key once the card takes one. Wait for its effect before the next: a burst decides nothing. */
  async answer(key: string): Promise<void> {
    await this.until(() => this.card() !== '' && !this.footer().startsWith('…'), 'a card that takes keys');
    this.press(key);
  }

  /** `n`, the reason, Enter. */
  refuse(reason = ''): Promise<void> {
    return this.answerInWords('n', reason);
  }

  /** Opens a text line with `key`, and sends `text` from it. */
  async answerInWords(key: string, text: string): Promise<void> {
    await this.answer(key);
    await this.until(() => /\besc\b/i.test(this.footer()), 'the text line');
    this.type(text);
    await this.waitFor(text.trim().split(/\s/).at(-1) ?? '');
    this.press('Enter');
  }

  async quit(): Promise<void> {
    this.press('q');
    await this.exited;
  }
}
