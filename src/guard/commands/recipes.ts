import { readText } from '../../state/files.ts';

/** The lines that make runs for a target and its prerequisites. One that uses a computed variable is left out. */
export function readRecipe(makefile: string, target: string): string[] {
  const text = (readText(makefile) ?? '').replaceAll('\r\n', '\n').replaceAll('\\\n', ' ');
  const variables = new Map([...text.matchAll(/^(\w+) *[:?]?= *(.*)$/gm)].map(([, name, value]) => [name, value]));
  const rules = [...text.matchAll(/^([^\s:=#][^:=\n]*):(?!=)(.*)\n?((?:\t.*\n?)*)/gm)];
  const targets = new Set([target]);
  const lines: string[] = [];
  for (const name of targets) {
    for (const [, , needs = '', recipe = ''] of rules.filter((rule) => rule[1]?.split(' ').includes(name))) {
      for (const needed of needs.split('#')[0]?.match(/\S+/g) ?? []) targets.add(needed);
      lines.push(...recipe.split('\n'));
    }
  }
  return lines
    .map((line) =>
      line.replace(/^[\s@+-]+/, '').replace(/\$[({](\w+)[)}]/g, (whole, name: string) => variables.get(name) ?? whole),
    )
    .filter((line) => line !== '' && !line.includes('$'));
}
