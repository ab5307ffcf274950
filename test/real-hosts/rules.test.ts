import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { exampleFiles, longRule, ruleProject, RULES } from '../rules/rule-projects.ts';
import { runAgent, say, type Step } from '../support/agents/index.ts';
import { findRemedy } from '../support/cleared.ts';
import { read, run, write } from '../support/index.ts';

/** Writes a file, doing what each refusal says. `shown` collects what those commands gave the model. */
function insist(path: string, content: string, shown: string[]): Step[] {
  const obey = (told: string): Step[] => {
    if (!told.includes('Run this') || shown.length > 8) return [];
    const retry = (output: string): Step[] => (shown.push(output), insist(path, content, shown));
    return [run(findRemedy(told).replace(/\. Command: .*/, '')), retry];
  };
  return [write(path, content), obey];
}

test.each(HOST_IDS)(
  '%s sees every line of long rules before it edits, and a script refuses its fault',
  async (host) => {
    const rule = longRule(400);
    const files = {
      ...exampleFiles(),
      [`${RULES}/long.md`]: rule,
      [`${RULES}/db.md`]: '<!-- trigger: db/ -->\nNo drops.',
    };
    const shop = await ruleProject(files, { rule_compliance: 'strict' });
    await shop.paqad(['install', '--providers', host]);
    const shown: string[] = [];
    let refusal = '';
    await runAgent(shop, host, [
      ...insist('src/a.js', 'go();\n', shown),
      write('src/b.js', 'debugger;\n'),
      (told) => ((refusal = told), read(`${RULES}/db.md`)),
      write('db/c.js', 'go();\n'),
      say('Done.'),
    ]);
    const seen = shown.join('\n');
    expect(rule.split('\n').filter((line) => !seen.includes(line.trim()))).toEqual([]);
    expect(refusal).toContain('src/b.js:1: Remove this debugger statement.');
    expect(['src/a.js', 'src/b.js', 'db/c.js'].map((path) => shop.has(path))).toEqual([true, false, true]);
  },
);
