import { test } from 'vitest';
import { createWorld, type World } from '../support/index.ts';
import { expectGeneratedSection } from './generated-section.ts';

/** The help of every command that has no subcommands of its own. */
async function describeCommands(world: World, path: string[]): Promise<string[]> {
  const { stdout } = await world.paqad([...path.slice(0, -1), 'help', ...path.slice(-1)]);
  const names = [...stdout.matchAll(/^ {2}([a-z][\w-]*) /gm)]
    .map((match) => match[1]!)
    .filter((name) => name !== 'help');
  if (!/^Usage: .*\[command\]/.test(stdout)) {
    return [
      `## ${path.join(' ')}\n\n\`\`\`\n${stdout.replace(/\n +-h, --help .*/, '').replace(/\n+Options:$/, '')}\n\`\`\``,
    ];
  }
  const sections: string[] = [];
  for (const name of names) sections.push(...(await describeCommands(world, [...path, name])));
  return sections;
}

test("the manual has each command's help", async () => {
  await expectGeneratedSection(
    'docs/commands.md',
    'commands',
    (await describeCommands(createWorld(), [])).join('\n\n'),
  );
});
