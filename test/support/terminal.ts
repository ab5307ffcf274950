import { spawn, type IPty } from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { killTree } from './processes.ts';
import { matches, waitUntil, type Pattern } from './wait-until.ts';
import type { Command, Env, World } from './world.ts';

const KEY_RETRY_MS = 400;

const NAMED_KEYS: Readonly<Record<string, string>> = {
  Enter: '\r',
  Escape: '\x1b',
  Tab: '\t',
  'Shift+Tab': '\x1b[Z',
  Space: ' ',
  Backspace: '\x7f',
  Up: '\x1b[A',
  Down: '\x1b[B',
  Right: '\x1b[C',
  Left: '\x1b[D',
  PageUp: '\x1b[5~',
  PageDown: '\x1b[6~',
};

export type TerminalOptions = {
  readonly cwd?: string;
  readonly env?: Env;
  readonly columns?: number;
  readonly rows?: number;
};

/** A program in a real pseudo-terminal, and the screen that a person would see. */
export class Terminal {
  /** Everything the program has written, escape sequences included. */
  raw = '';
  readonly exited: Promise<{ exitCode: number; signal?: number }>;
  /** For colours, modes and the cursor. */
  readonly emulator: xterm.Terminal;
  readonly #pty: IPty;

  constructor(world: World, [program, ...args]: Command, options: TerminalOptions = {}) {
    const { cwd = world.root, env, columns: cols = 80, rows = 40 } = options;
    this.emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
    this.#pty = spawn(program, args, { cwd, cols, rows, env: world.env({ TERM: 'xterm-256color', ...env }) });
    this.#pty.onData((data) => {
      this.raw += data;
      this.emulator.write(data);
    });
    let running = true;
    // Programs ask the terminal about itself, and some wait for the answer.
    this.emulator.onData((answer) => running && this.#pty.write(answer));
    this.exited = new Promise((resolve) => {
      this.#pty.onExit((exit) => {
        running = false;
        this.emulator.write('', () => resolve(exit));
      });
    });
    world.onClose(() => {
      if (running) killTree(this.pid);
      return this.exited;
    });
  }

  get pid(): number {
    return this.#pty.pid;
  }

  /** One string for each row, without trailing spaces. */
  lines(): string[] {
    const buffer = this.emulator.buffer.active;
    const readRow = (row: number): string => buffer.getLine(buffer.baseY + row)?.translateToString(true) ?? '';
    return Array.from({ length: this.emulator.rows }, (_, row) => readRow(row).trimEnd());
  }

  screen(): string {
    return this.lines().join('\n').trimEnd();
  }

  /** Each key is one character, a name such as `Enter` or `Down`, or `Ctrl+C`. */
  press(...keys: string[]): void {
    for (const key of keys) this.#pty.write(encodeKey(key));
  }

  /** For an agent's own dialogs, which drop keys for a moment after opening, and do not show when that is over. */
  async pressUntil(key: string, hasWorked: () => boolean): Promise<void> {
    const timer = setInterval(() => hasWorked() || this.press(key), KEY_RETRY_MS);
    await this.until(hasWorked, `${key} to work`).finally(() => clearInterval(timer));
  }

  type(text: string): void {
    this.#pty.write(text);
  }

  /** Like a real terminal, marks the text as pasted only if the program has asked for that. */
  paste(text: string): void {
    this.#pty.write(this.emulator.modes.bracketedPasteMode ? `\x1b[200~${text}\x1b[201~` : text);
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows);
    this.#pty.resize(columns, rows);
  }

  /** Waits until all the patterns are on screen together. */
  waitFor(...patterns: Pattern[]): Promise<void> {
    return this.until(() => patterns.every((pattern) => matches(this.screen(), pattern)), patterns.join(' and '));
  }

  waitForGone(pattern: Pattern): Promise<void> {
    return this.until(() => !matches(this.screen(), pattern), `${pattern} to go`);
  }

  async until(check: () => boolean, what: string): Promise<void> {
    await waitUntil(check, () => `waited for ${what}. The screen:\n${this.screen()}`);
  }

  /** Signals the program alone, and waits for it to end. */
  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    this.#pty.kill(signal);
    await this.exited;
  }
}

function encodeKey(key: string): string {
  if (/^Ctrl\+[A-Z]$/.test(key)) return String.fromCharCode(key.charCodeAt(5) - 64);
  const sequence = key.length === 1 ? key : NAMED_KEYS[key];
  if (sequence === undefined) throw new Error(`"${key}" is not a key. Use type() for text.`);
  return sequence;
}
