// Usage: npm run bench -- [--pairs N] [WORD...]. Words pick the cases whose names hold all of them.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { World } from '../support/world.ts';
import { compare, type BenchCase } from './compare.ts';
import { firstFrameCases } from './first-frame.ts';
import { gateCases } from './gates.ts';
import { hookCases } from './hooks.ts';
import { reviewCases } from './review.ts';
import { snapshotCases } from './snapshots.ts';
import { tmuxCases } from './tmux.ts';
import { verdictCases } from './verdicts.ts';

const CASES: readonly BenchCase[] = [
  ...hookCases,
  ...gateCases,
  ...snapshotCases,
  ...verdictCases,
  ...firstFrameCases,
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
for (const { name, target, prepare } of chosen) {
  const world = new World();
  try {
    const { subject, baseline } = await prepare(world);
    const { subjectMs, baselineMs, ratio } = await compare(subject, baseline, pairs);
    printRow(name, [
      subjectMs.toFixed(1),
      baselineMs.toFixed(1),
      ratio.toFixed(2),
      `${target}`,
      ratio > target ? 'OVER' : '',
    ]);
    if (ratio > target) process.exitCode = 1;
  } finally {
    await world.close();
  }
}

function printRow(name: string, cells: readonly string[]): void {
  console.log((name.padEnd(52) + cells.map((cell) => cell.padStart(10)).join('')).trimEnd());
}
