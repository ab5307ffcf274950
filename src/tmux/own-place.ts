/** Where in tmux this process runs. A popup, or a command that a key started, has a server but no pane. */
export function readOwnPlace(): { readonly socket: string; readonly pane?: string } | undefined {
  const socket = process.env.TMUX?.split(',')[0];
  return socket ? { socket, pane: process.env.TMUX_PANE || undefined } : undefined;
}
