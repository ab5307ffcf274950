import { execa } from 'execa';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { makeVisible } from '../text/visible.ts';
import type { PublishedCard } from './published.ts';

const BODY_LENGTH = 160;
const TIMEOUT_MS = 3000;
/** The text reaches the script as arguments, never as part of it. */
const APPLE_SCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

/** Masked text on one line, without control characters. The title is paqad's own words. */
export type Notice = { readonly title: string; readonly body: string };

export function composeNotice(cards: readonly PublishedCard[]): Notice {
  const [only] = cards.length === 1 ? cards : [];
  const parts = only ? [only.project, only.kind, only.summary] : [...new Set(cards.map(({ project }) => project))];
  const text = maskedExcerpt(parts.filter(Boolean).join(' · '), BODY_LENGTH);
  return { title: `paqad: ${cards.length} new waiting`, body: makeVisible(text.replace(/\s+/g, ' ')) };
}

/** False where the desktop has no notifier, or none can be reached, as over SSH. */
export async function notifyDesktop({ title, body }: Notice): Promise<boolean> {
  const run = execa({ timeout: TIMEOUT_MS, killSignal: 'SIGKILL', stdio: 'ignore', reject: false });
  const result =
    process.platform === 'darwin'
      ? await run('osascript', [...APPLE_SCRIPT.flatMap((line) => ['-e', line]), title, body])
      : await run('notify-send', ['--app-name=paqad', '--', title, escapeBody(body)]);
  return !result.failed;
}

/** notify-send reads backslash escapes in the body, and the desktop then reads markup. */
function escapeBody(body: string): string {
  return body.replaceAll('\\', '\\\\').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
