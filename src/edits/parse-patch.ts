import { resolve } from 'node:path';
import type { FileEdit, PatchHunk } from './file-edit.ts';
import { trim, trimEnd } from './patch-whitespace.ts';

const BEGIN = '*** Begin Patch';
const END = '*** End Patch';
const END_OF_FILE = '*** End of File';
const MOVE = '*** Move to: ';
const FILE_HEADER = /^\*\*\* (Add|Delete|Update) File: (.+)$/s;

type Section = { readonly verb: string; readonly name: string; readonly body: string[] };

/** Reads Codex's `apply_patch` format, as leniently as Codex does. Throws, with the cause, on what Codex rejects. */
export function parsePatch(patch: string, cwd: string): FileEdit[] {
  const sections = splitSections(unwrapPatch(patch));
  if (sections.length === 0) throw new Error('the patch names no file');
  return sections.map((section) => readSection(section, cwd));
}

function unwrapPatch(patch: string): string[] {
  let lines = trim(patch).split(/\r?\r?\n/);
  if (/^<<(['"]?)EOF\1$/.test(lines[0] ?? '') && lines.at(-1)?.endsWith('EOF')) lines = lines.slice(1, -1);
  if (trim(lines[0] ?? '') !== BEGIN) throw new Error(`the patch must start with "${BEGIN}"`);
  if (trim(lines.at(-1) ?? '') !== END) throw new Error(`the patch must end with "${END}"`);
  // A second end marker is tolerated, with only blank lines between the two.
  const end = lines.findIndex((line) => line.startsWith(END) && trimEnd(line) === END);
  const doubled = end > 0 && lines.slice(end + 1, -1).every((line) => trim(line) === '');
  return lines.slice(/^\s*\*\*\* Environment ID:/.test(lines[1] ?? '') ? 2 : 1, doubled ? end : -1);
}

function splitSections(lines: readonly string[]): Section[] {
  const sections: Section[] = [];
  for (const line of lines) {
    const current = sections.at(-1);
    // Inside an update, a header after a space is a line of context.
    const marker = line.includes('*** ') ? (current?.verb === 'Update' ? trimEnd(line) : trim(line)) : '';
    const [, verb, name] = FILE_HEADER.exec(marker) ?? [];
    if (verb && name) sections.push({ verb, name, body: [] });
    else if (current) current.body.push(line);
    else throw new Error(`expected "*** Add File:", "*** Update File:" or "*** Delete File:", found ${quote(line)}`);
  }
  return sections;
}

function readSection({ verb, name, body }: Section, cwd: string): FileEdit {
  const path = resolve(cwd, name);
  if (verb === 'Update') {
    const start = body.findIndex((line) => trimEnd(line) !== END_OF_FILE);
    const first = trimEnd(body[start] ?? '');
    if (!first.startsWith(MOVE)) return { kind: 'patch', path, hunks: readHunks(name, body) };
    const moveTo = resolve(cwd, first.slice(MOVE.length));
    return { kind: 'patch', path, hunks: readHunks(name, body.slice(start + 1)), moveTo };
  }
  const stray = body.find((line) => verb === 'Delete' || !line.startsWith('+'));
  if (stray !== undefined) throw new Error(`unexpected line ${quote(stray)} under "*** ${verb} File: ${name}"`);
  if (verb === 'Delete') return { kind: 'delete', path };
  return { kind: 'write', path, content: body.map((line) => `${line.slice(1)}\n`).join('') };
}

function readHunks(name: string, body: readonly string[]): PatchHunk[] {
  const hunks: { anchor?: string; lines: string[]; atEndOfFile: boolean }[] = [];
  for (const line of body) {
    const marker = trimEnd(line);
    const current = hunks.at(-1);
    if (marker === '@@' || marker.startsWith('@@ ')) {
      hunks.push({ anchor: marker.slice(3) || undefined, lines: [], atEndOfFile: false });
    } else if (current?.atEndOfFile) {
      if (marker) throw new Error(`expected "@@" after "${END_OF_FILE}" in ${name}, found ${quote(line)}`);
    } else if (marker === END_OF_FILE) {
      if (current) current.atEndOfFile = true;
    } else if (!/^[ +-]|^$/.test(line)) {
      throw new Error(`line ${quote(line)} in the update of ${name} must start with a space, "+" or "-"`);
    } else if (current) {
      current.lines.push(line || ' ');
    } else {
      hunks.push({ lines: [line || ' '], atEndOfFile: false });
    }
  }
  if (hunks.length === 0 || hunks.some((hunk) => hunk.lines.length === 0)) {
    throw new Error(`the update of ${name} has a hunk with no lines`);
  }
  return hunks;
}

function quote(line: string): string {
  return JSON.stringify(line.slice(0, 80));
}
