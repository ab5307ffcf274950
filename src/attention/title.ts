const SAVE_TITLE = '\u001B[22;2t';
const RESTORE_TITLE = '\u001B[23;2t';

export type Title = { show(waiting: number): void; restore(): void };

/** The terminal's title, which inside tmux is the pane's. */
export function borrowTitle(): Title {
  let shown: number | undefined;
  return {
    show(waiting) {
      if (waiting === shown) return;
      const text = waiting > 0 ? `paqad: ${waiting} waiting` : 'paqad';
      process.stdout.write(`${shown === undefined ? SAVE_TITLE : ''}\u001B]2;${text}\u001B\\`);
      shown = waiting;
    },
    restore() {
      // A terminal that keeps no saved titles at least loses the count.
      if (shown !== undefined) process.stdout.write(`\u001B]2;\u001B\\${RESTORE_TITLE}`);
    },
  };
}
