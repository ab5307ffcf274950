import { dirname, join } from 'node:path';
import { findRunFolder } from '../entry/run-folder.ts';
import type { HookContext } from '../hook/context.ts';
import type { EventOf } from '../hosts/event.ts';
import { realPath } from '../project/checkout.ts';
import type { Invocation } from '../shell/analysis.ts';
import { visibleText } from '../text/visible.ts';
import { readLoaded, recordLoaded, type Reader } from './loaded.ts';
import { OUTPUT_BYTES } from './parts.ts';
import { readRules } from './read-rules.ts';

const CUT_MARK = /\b\d+ (?:tokens|chars|characters|lines) truncated\b/;

/** The runs of paqad that print rules, and the rule files read, in one call. */
export type RuleSources = { readonly loads: readonly Invocation[]; readonly files: readonly string[] };

/** Credits only text that came back, so a run that was skipped, redirected or cut short counts for nothing. */
export function creditShownRules(
  context: HookContext<EventOf<'after-tool'>>,
  reader: Reader,
  { loads, files }: RuleSources,
): void {
  const { call, cwd, output = '' } = context.event;
  // A hook is given more of a long output than the model is.
  if (call.kind === 'shell' && Buffer.byteLength(output) > OUTPUT_BYTES) return;
  const shown = squeeze(visibleText(output.replace(/\r\n?/g, '\n')));
  const folders = [...loads.map((run) => findRunFolder(run, cwd)), ...files.map(dirname)];
  const projects = [...new Set(folders.map((folder) => context.projectAt(folder)))].filter(
    ({ onboarded }) => onboarded,
  );
  if (projects.length === 0) return;
  const filesRead = new Set(files.map(realPath));
  const pieces = projects.flatMap(({ root }) =>
    readRules(root).flatMap((rule) =>
      rule.pieces.filter(
        ({ heading, body }) =>
          (loads.length > 0 && shown.includes(squeeze(heading + body))) ||
          (filesRead.size > 0 && filesRead.has(realPath(join(root, rule.path))) && showsEveryLine(shown, body)),
      ),
    ),
  );
  const known = readLoaded(reader).keys;
  const keys = pieces.map(({ key }) => key).filter((key) => !known.has(key));
  const wasCut = loads.length > 0 && CUT_MARK.test(output);
  if (pieces.length > 0 || loads.length > 0) recordLoaded(reader, keys, wasCut);
}

/** Line by line, because tools that read a file may number its lines. */
function showsEveryLine(shown: string, text: string): boolean {
  let position = 0;
  return text
    .split('\n')
    .map(squeeze)
    .every((line) => {
      const start = shown.indexOf(line, position);
      position = start + line.length;
      return start >= 0;
    });
}

/** A command that runs in a terminal has its lines wrapped and its tabs expanded. */
function squeeze(text: string): string {
  return text.replace(/\s+/g, '');
}
