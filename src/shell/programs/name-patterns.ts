import { knownValue, type Value } from '../value.ts';
import type { Run } from './program.ts';

/** Globs for the names that a regular expression finds. Nothing unless it is only text, `.`, `.*`, anchors and one choice. */
export function translateRegex(regex: string): string[] | undefined {
  const [, before, choices, after] = /^([^(|)]*)\(([^()]*)\)([^(|)]*)$/.exec(regex) ?? [];
  const options = choices?.split('|').map((choice) => `${before}${choice}${after}`) ?? regex.split('|');
  if (!options.every((option) => /^\^?(?:[\w~-]|\\\.|\.\*?)+\$?$/.test(option))) return undefined;
  return options.map((option) =>
    `*${option}*`
      .replaceAll(/\\\.|\.\*?/g, (dot) => (dot === '\\.' ? '.' : dot === '.' ? '?' : '*'))
      .replaceAll(/^\*\^|\$\*$/g, '')
      .replaceAll(/\*+/g, '*'),
  );
}

/** For a tool that expands patterns by itself: the pattern's last name, at any depth below its fixed start. */
export function selectByGlob(run: Run, word: Value): Value {
  const parts = word.text.split('/');
  const firstWild = word.known ? parts.findIndex((part) => /[*?]|\{.*,/.test(part)) : -1;
  if (firstWild < 0) return word;
  const root = run.resolve(knownValue([...parts.slice(0, firstWild), '.'].join('/')));
  const name = parts.slice(firstWild).findLast((part) => !/^\**$/.test(part));
  const isTraceable = root !== undefined && !/\{[^}]*\/|\.\./.test(parts.slice(firstWild).join('/'));
  const selection = { roots: [root ?? ''], filters: name ? ['-name', name] : [], names: name ? [name] : undefined };
  return { text: word.text, known: false, isOperand: true, selection: isTraceable ? selection : undefined };
}
