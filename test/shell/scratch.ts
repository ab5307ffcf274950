import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, vi } from 'vitest';
import type { Effect } from '../../src/shell/analysis.ts';
import { analyzeCommand } from '../../src/shell/analyze.ts';
import { Folder, type Files } from '../support/folder.ts';

const FILES = { 'a.txt': '', 'b.txt': '', '.env': '', 'src/app.ts': '', 'src/deep/cart.ts': '', 'build/out.js': '' };

/** A folder to analyse commands in. Nothing here runs them. In what it returns, its own path is left out. */
export function createScratch(files: Files = {}) {
  const folder = new Folder(realpathSync(mkdtempSync(join(tmpdir(), 'paqad-shell-'))));
  folder.write({ ...FILES, ...files });
  beforeEach(() => {
    vi.stubEnv('HOME', '/home/dev');
    vi.stubEnv('TMPDIR', '/scratch');
    return () => vi.unstubAllEnvs();
  });
  afterAll(() => folder.remove('.'));

  const shorten = (text: string) => text.replaceAll(`${folder.root}/`, '').replaceAll(folder.root, '.');
  const analyze = (command: string) => analyzeCommand(command, folder.root);
  return {
    folder,
    analyze,
    /** Each invocation as its words, with `|` between them. */
    runs: (command: string) =>
      analyze(command).invocations.map(({ program, args }) => shorten([program, ...args].join('|'))),
    /** Every change to a file, such as `replace a.txt`. A `?` marks one whose files cannot be named. */
    changes: (command: string) => analyze(command).effects.flatMap(describeChange).map(shorten).join(', '),
    reads: (command: string) =>
      analyze(command)
        .effects.flatMap((effect) => (effect.kind === 'read' ? [shorten(effect.path)] : []))
        .join(', '),
  };
}

function describeChange(effect: Effect): string[] {
  if (effect.kind === 'write') return [`${effect.mode} ${effect.path}`];
  if (effect.kind === 'make-folder') return [`folder ${effect.path}`];
  if (effect.kind === 'delete') {
    return [`${effect.movedTo ? 'move' : effect.recursive ? 'delete-all' : 'delete'} ${effect.path}`];
  }
  return effect.kind === 'unknown' && effect.target ? [`${effect.target.operation}? ${effect.target.text}`] : [];
}

/** One command to a line, as typed. `⏎` stands for a line break. */
export function readLines({ raw }: TemplateStringsArray): string[] {
  const lines = raw.join('').trim().split('\n');
  return lines.map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('\\${', '${').replaceAll('\\`', '`'));
}

/** Lines of the form `command → expected`. */
export function readPairs(text: TemplateStringsArray): [string, string][] {
  return readLines(text).map((line) => line.split(/ +→ */) as [string, string]);
}
