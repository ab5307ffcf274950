import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathInside, realPath } from '../project/checkout.ts';
import { errorMessage } from '../text/format.ts';
import { shortHash } from '../text/short-hash.ts';
import { visibleText } from '../text/visible.ts';
import { SHORT_PART_BYTES } from './parts.ts';
import { listRuleFiles, type RuleFile } from './rule-files.ts';
import { dropSwitchedOff, type Piece, type Rule } from './rule.ts';
import { readDirectives, readTriggers } from './triggers.ts';

const MAX_RULE_KB = 256;

export type RuleWithText = Omit<Rule, 'pieces'> & {
  readonly pieces: readonly (Piece & { readonly heading: string; readonly body: string })[];
};

/** The rules in force, read from their files. It writes nothing, so it works inside a sandbox. */
export function readRules(root: string): readonly RuleWithText[] {
  const rules = listRuleFiles(root).map((file) => readRule(root, file));
  return dropSwitchedOff(root, rules);
}

export function readRule(root: string, file: RuleFile): RuleWithText {
  const text = readRuleText(root, file);
  const hash = shortHash(`${file.path}\n${text}`);
  const pieces = (text === '' ? [] : cutIntoPieces(visibleText(text))).map((body, index) => {
    const heading = `--- ${visibleText(file.path)}${index > 0 ? ' (continued)' : ''}`;
    return { key: `${hash}.${index}`, bytes: Buffer.byteLength(`${heading}\n${body}\n\n`), heading, body };
  });
  return {
    path: file.path,
    triggers: readTriggers(text),
    flag: readDirectives(text, 'gate')[0]?.toLowerCase(),
    pieces,
  };
}

/** A file that cannot be used becomes an always-on rule that says so: it is neither dropped quietly nor a trap. */
function readRuleText(root: string, { path, stats }: RuleFile): string {
  try {
    const real = realPath(join(root, path));
    // Loading raises no permission prompt, so a cloned link must not print the user's own files.
    if (pathInside(realPath(root), real) === undefined) throw new Error('it is a link to a place outside the project');
    if (!/\.md$/i.test(real)) throw new Error('it is not a Markdown file or a readable folder');
    if (stats && stats.size > MAX_RULE_KB * 1024) throw new Error(`it is larger than ${MAX_RULE_KB} kB`);
    const text = new TextDecoder().decode(readFileSync(real));
    if (text.includes('\0')) throw new Error('it is not saved as UTF-8');
    return text.replace(/\r\n?/g, '\n').trim();
  } catch (error) {
    return `paqad cannot read this rule: ${errorMessage(error)}. Tell the user.`;
  }
}

function cutIntoPieces(text: string): string[] {
  const room = SHORT_PART_BYTES - 500;
  if (Buffer.byteLength(text) <= room) return [text];
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(room));
  const lineEnd = text.lastIndexOf('\n', read - 1);
  const end = lineEnd > read / 2 ? lineEnd + 1 : read;
  return [text.slice(0, end), ...cutIntoPieces(text.slice(end))];
}
