// Plays `paqad demo` in a terminal up to its guard card, and puts that screen into the README.
import { readFileSync, writeFileSync } from 'node:fs';
import { Dashboard } from '../support/dashboard.ts';
import { paqadCommand, World } from '../support/world.ts';

const ANSWERS = [
  ['─ Permission', 'y'],
  ['several coupons', '1'],
  ['Which kinds', 'Space'],
  ['[x]', 'Enter'],
  ['─ Plan', 'y'],
  ['─ Step', 'G'],
  ['y allow', 'y'],
  ['─ Decision', '2'],
  ['─ Guard'],
] as const;

const world = new World();
try {
  const demo = new Dashboard(world, paqadCommand('demo'), { columns: 80, rows: 17 });
  for (const [awaited, key] of ANSWERS) {
    await demo.waitFor(awaited);
    if (key) await demo.answer(key);
  }
  await demo.until(
    () => demo.footer().startsWith('w waive') && !demo.screen().includes('The guard says'),
    'a calm screen',
  );
  const readme = new URL('../../README.md', import.meta.url);
  const block = `\`\`\`text\n${demo.screen()}\n\`\`\``;
  writeFileSync(
    readme,
    readFileSync(readme, 'utf8').replace(/```text\n[^]*?```/, () => block),
  );
  await demo.quit();
} finally {
  await world.close();
}
