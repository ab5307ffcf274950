import { isUtf8 } from 'node:buffer';
import { accessSync, constants, lstatSync, readFileSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { ignoreMissing } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';

export const BOM = '\uFEFF';

export type SettingsChange = 'created' | 'changed' | 'unchanged';

/**
 * Passes a user's JSON file through `edit`, keeping its byte order mark, mode, owner and any link to it. A missing or
 * blank file reads as `{}`. When anything throws, the file is as it was and the error names it.
 */
export function editSettingsFile(path: string, edit: (text: string, hasBom: boolean) => string): SettingsChange {
  try {
    const saved = readUserFile(path);
    const bom = saved?.startsWith(BOM) ? BOM : '';
    const text = saved?.trim() ? saved.slice(bom.length) : '{}\n';
    const edited = edit(text, bom !== '');
    if (edited === text) return 'unchanged';
    // Replacing a file needs no permission on the file itself, but a read-only one was meant to stay.
    if (saved !== undefined) accessSync(path, constants.W_OK);
    writeFileSync(path, bom + edited);
    return saved === undefined ? 'created' : 'changed';
  } catch (error) {
    throw new Error(`${path} was left as it is: ${errorMessage(error)}`, { cause: error });
  }
}

/** Parses JSON that may have comments, and throws with the line and cause unless it is one object. */
export function parseSettings(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const [fault] = errors;
  if (fault)
    throw faultAt(
      text,
      fault.offset,
      printParseErrorCode(fault.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase(),
    );
  if (root?.type !== 'object') throw faultAt(text, root?.offset ?? 0, 'the settings must be a JSON object');
  return root;
}

/** The value of an object's property, which must be of this type and be there at most once. */
export function findProperty(text: string, object: Node, key: string, type: 'object' | 'array'): Node | undefined {
  const [first, second] = object.children?.filter(({ children }) => children?.[0]?.value === key) ?? [];
  if (second) throw faultAt(text, second.offset, `"${key}" appears twice`);
  const value = first?.children?.[1];
  if (value && value.type !== type) throw faultAt(text, value.offset, `"${key}" must be an ${type}, not ${value.type}`);
  return value;
}

/** A file that paqad is about to edit, with its byte order mark. Throws for one that an edit would damage. */
export function readUserFile(path: string): string | undefined {
  const bytes = ignoreMissing(() => readFileSync(path));
  if (!bytes && lstatSync(path, { throwIfNoEntry: false }))
    throw new Error('it is a link to a file that does not exist');
  if (bytes && !isUtf8(bytes)) throw new Error('it is not UTF-8 text');
  return bytes?.toString();
}

function faultAt(text: string, offset: number, cause: string): Error {
  const lines = text.slice(0, offset).split('\n');
  return new Error(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${cause}`);
}
