// Usage: npm run bench -- [--pairs N] [WORD...]. Words pick the cases whose names hold all of them.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { World } from '../support/world.ts';
import { commandCases } from './commands.ts';
import { compare, type BenchCase } from './compare.ts';
import { dashboardCases } from './dashboard.ts';
import { firstFrameCases } from './first-frame.ts';
import { hookCases } from './hooks.ts';
import { resourceCases, type ResourceCase } from './resources.ts';
import { reviewCases } from './review.ts';
import { snapshotCases } from './snapshots.ts';
import { tmuxCases } from './tmux.ts';
import { verdictCases } from './verdicts.ts';

const CASES: readonly (BenchCase | ResourceCase)[] = [
  ...hookCases,
  ...snapshotCases,
  ...verdictCases,
  ...commandCases,
  ...firstFrameCases,
  ...dashboardCases,
  ...resourceCases,
  ...reviewCases,
  ...tmuxCases,
];

const { values, positionals } = parseArgs({
  options: { pairs: { type: 'string', default: '31' } },
  allowPositionals: true,
});
const pairs = Number(values.pairs);
const chosen = CASES.filter(({ name }) => positionals.every((word) => name.includes(word)));
if (!(Number.isInteger(pairs) && pairs > 0))
  throw new Error(`--pairs needs a positive whole number, not "${values.pairs}".`);
if (chosen.length === 0) throw new Error(`No case has "${positionals.join(' ')}" in its name.`);

console.log(
  `Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0]?.model}, medians of ${pairs} pairs`,
);
printRow('case', ['ms', 'baseline', 'ratio', 'target']);
for (const chosenCase of chosen) {
  const world = new World();
  try {
    if ('measure' in chosenCase) {
      for (const { label, value, target } of await chosenCase.measure(world))
        printResult(`${chosenCase.name}: ${label}`, ['', ''], value, target);
    } else {
      const { subject, baseline } = await chosenCase.prepare(world);
      const { subjectMs, baselineMs, ratio } = await compare(subject, baseline, pairs);
      printResult(chosenCase.name, [subjectMs.toFixed(1), baselineMs.toFixed(1)], ratio, chosenCase.target);
    }
  } finally {
    await world.close();
  }
}

function printResult(name: string, times: readonly string[], value: number, target: number | undefined): void {
  const isOver = target !== undefined && !(value <= target);
  printRow(name, [...times, value.toFixed(2), `${target ?? ''}`, isOver ? 'OVER' : '']);
  if (isOver) process.exitCode = 1;
}

function printRow(name: string, cells: readonly string[]): void {
  console.log((name.padEnd(56) + cells.map((cell) => cell.padStart(10)).join('')).trimEnd());
}
