import { mayHoldSecret } from './hint.ts';
import type { Match } from './lint.ts';

export type SourceText = {
  /** A path, or a name such as "the commit message". */
  readonly path: string;
  readonly text: string;
  /** The text before the change. Where it is given, only what the change adds counts. */
  readonly readBefore?: () => Promise<string>;
};

/** Safe to show and to store. */
export type Secret = { readonly path: string; readonly line: number; readonly kind: string; readonly masked: string };

const DIFF_TIMEOUT_MS = 2000;
const DISABLE = 'secretlint-disable';

/** Finds secrets with secretlint, which is loaded only for text that may hold one. */
export async function findSecrets(sources: readonly SourceText[]): Promise<Secret[]> {
  const suspects = sources.filter(({ text }) => mayHoldSecret(text));
  if (suspects.length === 0) return [];
  const { lintTexts } = await import('./lint.ts');
  const texts: string[] = [];
  for (const source of suspects) texts.push(await dropAddedComments(source));
  const matches = await lintTexts(texts);
  const secrets: Secret[][] = [];
  for (const [index, source] of suspects.entries()) secrets.push(await keepAdded(source, matches[index] ?? []));
  return secrets.flat();
}

export function describeSecret({ path, line, kind, masked }: Secret): string {
  return `${path}:${line}: ${kind} (${masked})`;
}

/** The text with each secret masked, line for line, and nothing else touched. */
export async function maskFoundSecrets(text: string): Promise<string> {
  if (!mayHoldSecret(text)) return text;
  const [matches = []] = await (await import('./lint.ts')).lintTexts([disarm(text)]);
  const hide = (value: string): string => mask(value) + value.replace(/[^\n]/g, '');
  return matches.reduce((masked, { value }) => masked.replaceAll(value, () => hide(value)), text);
}

async function dropAddedComments(source: SourceText): Promise<string> {
  if (!source.readBefore || !source.text.includes(DISABLE)) return source.text;
  const added = await markAddedLines(source);
  return source.text
    .split('\n')
    .map((line, index) => (added[index] ? disarm(line) : line))
    .join('\n');
}

/** Keeps every offset. */
function disarm(text: string): string {
  return text.replaceAll(DISABLE, DISABLE.replace('-', '_'));
}

async function keepAdded(source: SourceText, matches: readonly Match[]): Promise<Secret[]> {
  if (matches.length === 0) return [];
  const added = source.readBefore && (await markAddedLines(source));
  let [line, counted] = [0, 0];
  return matches.flatMap(({ kind, value, start }) => {
    line += countBreaks(source.text.slice(counted, start));
    counted = start;
    const isAdded = added?.slice(line, line + countBreaks(value) + 1).includes(true) ?? true;
    return isAdded ? [{ path: source.path, line: line + 1, kind, masked: mask(value) }] : [];
  });
}

/** When the comparison takes too long, every line counts as added. */
async function markAddedLines({ text, readBefore }: SourceText): Promise<boolean[]> {
  const { diffArrays } = await import('diff');
  const lines = text.split(/\r?\n/);
  const parts = diffArrays(((await readBefore?.()) ?? '').split(/\r?\n/), lines, { timeout: DIFF_TIMEOUT_MS });
  return (
    parts?.flatMap(({ value, added, removed }) => (removed ? [] : value.map(() => added))) ?? lines.map(() => true)
  );
}

function countBreaks(text: string): number {
  return text.split('\n').length - 1;
}

/** Keeps only what says which kind it is: a vendor's prefix, or a URL's scheme. */
function mask(value: string): string {
  return `${/^(?:[a-z:+]+:\/\/|(?:[a-z]{2,6}[_-]|AKIA|ASIA|AIza)(?=.{16}))/.exec(value)?.[0] ?? ''}****`;
}
