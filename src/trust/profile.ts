import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { findSetupRoot } from '../project/checkout.ts';
import { PROFILE_FILE } from '../project/own-folder.ts';
import { readText } from '../state/files.ts';
import { UnreadableRecordError } from '../state/records.ts';
import { rewritesFiles, type Scripts } from './rewrites.ts';

/** The entries of `commands` that are checks when the profile has no `checks` list. */
export const USUAL_CHECKS = ['test', 'lint', 'typecheck'] as const;

export type ProjectCheck = {
  readonly name: string;
  /** Shell text, to be run in the project's root once it is approved. */
  readonly command: string;
  /** Globs from the root. With them, the check applies only when a matching file changed. */
  readonly paths?: string[];
};

type Place = readonly (string | number)[];
type Profile = { readonly document: Document; fail(place: Place, cause: string): never };

const MAX_PROFILE_LENGTH = 256 * 1024;
/** What paqad-ai writes where it found no command. It would pass without checking anything. */
const PLACEHOLDER = /^echo\s+["']?(?:configure|choose|select)\b[^;&|\n]*$/;

/** Loads yaml, so a hook imports this lazily. */
export function readChecks(root: string): ProjectCheck[] {
  return parseChecks(readText(join(findSetupRoot(root), PROFILE_FILE)) ?? '', root);
}

/** With a root, a command is also judged by the package.json script that it calls. */
export function parseChecks(text: string, root?: string): ProjectCheck[] {
  const manifest = parse((root && readText(join(root, 'package.json'))) ?? '') as { scripts?: Scripts } | undefined;
  const scripts = manifest?.scripts ?? {};
  const profile = parseProfile(text);
  const chosen = profile.document.get('checks', true);
  if (isEmpty(chosen)) {
    return USUAL_CHECKS.map((name) => ({ name, command: readString(profile, ['commands', name]) })).filter(
      ({ command }) => command !== '' && !PLACEHOLDER.test(command) && !rewritesFiles(command, scripts),
    );
  }
  if (!isSeq(chosen)) return profile.fail(['checks'], '"checks" must be a list');
  const checks = chosen.items.map((_item, index) => readChosenCheck(profile, ['checks', index], scripts));
  const repeated = checks.findIndex(({ name }, index) => checks.slice(0, index).some((other) => other.name === name));
  return repeated === -1 ? checks : profile.fail(['checks', repeated], 'two checks have this name');
}

/** An entry of `checks` is the name of a command, or a map with a name and optionally a command and paths. */
function readChosenCheck(profile: Profile, place: Place, scripts: Scripts): ProjectCheck {
  const entry = profile.document.getIn(place, true);
  const keys = isMap(entry) ? entry.items.map(({ key }) => String(key)) : [];
  const stray = keys.find((key) => !['name', 'command', 'paths'].includes(key));
  if (stray) profile.fail([...place, stray], `a check has name, command and paths, not "${stray}"`);
  const name = readString(profile, isMap(entry) ? [...place, 'name'] : place);
  if (!name) profile.fail(place, 'a check needs a name');
  const command = readString(profile, [...place, 'command']) || readString(profile, ['commands', name]);
  if (!command || PLACEHOLDER.test(command)) profile.fail(place, `the check "${name}" has no command`);
  if (rewritesFiles(command, scripts))
    profile.fail(place, `the check "${name}" rewrites files, which a check must not do`);
  const globs = profile.document.getIn([...place, 'paths'], true);
  const paths = (isSeq(globs) ? globs.items.map((_item, index) => [index]) : [[]])
    .map((below) => readString(profile, [...place, 'paths', ...below]))
    .filter((glob) => glob !== '');
  return { name, command, ...(paths.length > 0 && { paths }) };
}

function parseProfile(text: string): Profile {
  if (text.length > MAX_PROFILE_LENGTH) throw new UnreadableRecordError(`${PROFILE_FILE} is larger than 256 kB.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const failAt = (offset: number, cause: string): never => {
    throw new UnreadableRecordError(`${PROFILE_FILE}, line ${lineCounter.linePos(offset).line}: ${cause}`);
  };
  const fail = (place: Place, cause: string): never => {
    const node = document.getIn(place, true);
    return failAt((isNode(node) && node.range?.[0]) || 0, cause);
  };
  const [fault] = document.errors;
  if (fault) failAt(fault.pos[0], fault.message);
  if (!isEmpty(document.contents) && !isMap(document.contents)) fail([], 'expected "key: value" lines');
  const commands = document.get('commands', true);
  if (!isEmpty(commands) && !isMap(commands)) fail(['commands'], '"commands" must hold "name: command" lines');
  return { document, fail };
}

function readString(profile: Profile, place: Place): string {
  const node = profile.document.getIn(place, true);
  if (isEmpty(node)) return '';
  if (isScalar(node) && typeof node.value === 'string') return node.value.trim();
  return profile.fail(place, `"${place.join('.')}" must be text. Put it in quotes`);
}

function isEmpty(node: unknown): boolean {
  return node === undefined || node === null || (isScalar(node) && node.value === null);
}
