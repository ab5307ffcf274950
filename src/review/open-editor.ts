import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename, resolve } from 'node:path';
import { statIfExists } from '../state/files.ts';

/** The shell's exit codes for a program that it cannot run or find. */
const NOT_RUN = new Set([126, 127]);

/** Editors that do not take `+LINE FILE`. */
const LINE_ARGUMENTS: readonly (readonly [RegExp, (file: string, line: number) => string[]])[] = [
  [/^(?:code|code-insiders|codium|cursor|windsurf)$/, (file, line) => ['--goto', `${file}:${line}`]],
  [/^(?:subl|zed|hx|helix)$/, (file, line) => [`${file}:${line}`]],
  [/^(?:idea|pycharm|webstorm|goland|phpstorm|rubymine|clion|kate|mate)$/, (file, line) => ['--line', `${line}`, file]],
];

/** Gives the work of editing a file at a line. Throws first if that cannot be done, so that the screen stays as it is. */
export function prepareEditor(root: string, path: string, line: number): () => Promise<void> {
  const editor = process.env.VISUAL?.trim() || process.env.EDITOR?.trim();
  if (!editor) throw new Error('No editor is set. Set $VISUAL or $EDITOR, then start the dashboard again.');
  // Absolute, so that no name reads as an option.
  const file = resolve(root, path);
  if (!statIfExists(file)) throw new Error(`${path} does not exist now.`);
  return async () => {
    // As in git, the setting is shell text. The file is only ever an argument.
    const args = ['-c', `${editor} "$@"`, 'sh', ...listEditorArguments(editor, file, line)];
    const ended = once(spawn('sh', args, { cwd: root, stdio: 'inherit' }), 'exit');
    const [code, signal] = (await ended.finally(ignoreInterrupts())) as [number, string];
    if (NOT_RUN.has(code)) throw new Error(`The editor "${editor}" could not be started. Check $VISUAL and $EDITOR.`);
    if (code !== 0) throw new Error(`The editor "${editor}" ended with ${signal ?? `exit code ${code}`}.`);
  };
}

export function listEditorArguments(editor: string, file: string, line: number): string[] {
  const names = editor.split(/[\s'"]+/).map((word) => basename(word));
  const known = LINE_ARGUMENTS.find(([pattern]) => names.some((name) => pattern.test(name)));
  return known ? known[1](file, line) : [`+${line}`, file];
}

/** Ctrl+C at an editor that only waits reaches the dashboard too, which would drop its held calls. Returns how to stop. */
function ignoreInterrupts(): () => void {
  const listeners = process.listeners('SIGINT');
  const ignore = (): void => {};
  process.on('SIGINT', ignore);
  for (const listener of listeners) process.off('SIGINT', listener);
  return () => {
    for (const listener of listeners) process.on('SIGINT', listener);
    process.off('SIGINT', ignore);
  };
}
