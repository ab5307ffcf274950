import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { ownRule } from './own-rule.ts';
import { isPlaceholder } from './placeholder.ts';

/** A secret and its place in a text. `value` is never shown or stored. */
export type Match = { readonly kind: string; readonly value: string; readonly start: number };

/** The secrets in each text. They are linted as one, since every call slows secretlint's profiler down for good. */
export async function lintTexts(texts: readonly string[]): Promise<Match[][]> {
  const sealed = texts.map(seal);
  const matches = await lint(sealed.join(''));
  let offset = 0;
  return sealed.map(({ length }) => {
    const from = offset;
    offset += length;
    return matches
      .filter(({ start }) => start >= from && start < from + length)
      .map((match) => ({ ...match, start: match.start - from }));
  });
}

/** Ends a text so that no rule matches past it, and closes each of its disable comments. */
function seal(text: string): string {
  return `${text}\n"\n${'secretlint-enable\n'.repeat(text.split('secretlint-disable').length - 1)}"\n`;
}

async function lint(content: string): Promise<Match[]> {
  const { messages } = await lintSource({
    source: { content, filePath: 'text', contentType: 'text' },
    options: { config: { rules: [...rules, ownRule].map((rule) => ({ id: rule.meta.id, rule })) } },
  });
  const matches = messages
    .map(({ ruleId, message, data, range: [from, to] }) => {
      const value = Object.values<string>({ ...data })[0] ?? content.slice(from, to);
      const kind = ruleId === ownRule.meta.id ? message : nameKind(message, value);
      return { kind, value, start: Math.max(from, content.indexOf(value, from)), isOwn: ruleId === ownRule.meta.id };
    })
    .sort((first, second) => first.start - second.start || Number(first.isOwn) - Number(second.isOwn));
  return matches.filter(({ start, value }, index) => start !== matches[index - 1]?.start && !isPlaceholder(value));
}

/** A message reads "found KIND: VALUE". */
function nameKind(message: string, value: string): string {
  return (message.replaceAll(value, '').split(/[:(]/)[0] ?? '').replace(/^found (?:an? )?/i, '').trim();
}
