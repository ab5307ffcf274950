import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeCommand } from '../../src/shell/analyze.ts';
import { Folder } from '../support/folder.ts';
import { burying } from './generators.ts';
import { readLines, createScratch } from './scratch.ts';

// These commands really run, so they hold only relative paths, a recording program and everyday file tools.
const { folder } = createScratch({ 'bin/record': `#!/bin/sh\nprintf '%s\\0' "$(pwd -P)" "$@" END >> "$RECORD"\n` });
chmodSync(folder.path('bin/record'), 0o755);
const SETTINGS = { seed: 20_260_102, numRuns: Number(process.env.SHELL_RUNS ?? 150) };
const FILES = { 'a.txt': 'a\n', 'b c.txt': 'b\n', '.hidden': 'h\n', 'src/app.ts': 'app\n', 'src/a.txt': 'inner\n' };

const VARIABLES = `v='one two'; e=; g='*.txt'; p=src/app.test.ts; list=(x 'y z'); set -- first 'se cond'`;

const PIECES = readLines`
  a
  -x
  'q r'
  "d $v"
  ""
  \${v}
  "$v"
  \${e}
  \${g}
  "$g"
  \$v
  "\a\"\$"
  a\ b
  $'t\tu\x41'
  \${e:-de fault}
  "\${e:-de fault}"
  \${e:-"q d"}
  \${v:+set}
  \${p%.*}
  \${p%%.*}
  \${p##*/}
  \${p/app/b}
  "\${list[@]}"
  \${list[1]}
  "$@"
  "$*"
  $2
  {x,y}
  {x,{y,"z z"}}
  {,b}
  {08..10}
  {c..a}
  {x}
  *.txt
  s*/a*
  [a-b]*
  [!a]*.txt
  ?.txt
  '*'
  .h*
  $(echo s  t)
  "$(printf '%s-' a b)"
  \`echo u\`
  $(basename $p .ts)
  "$(dirname "$p")"
  "$PWD"
`;

const word = fc.oneof(
  {
    weight: 9,
    arbitrary: fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join('')),
  },
  { weight: 1, arbitrary: fc.constantFrom('~', '~/x', '"~"', 'a~', '$HOME/x') },
);
const place = fc.constantFrom('', 'cd src;', '(cd src);', 'pushd src; popd;', 'cd src && cd ..;', 'cd src; cd -;');
const wrapper = fc.constantFrom('', 'env B=1', 'command', 'nice -n 1', 'C=1', 'time');

const change = fc.constantFrom(
  ...readLines`
    echo x > new
    echo x >> a.txt
    echo x 2> "n w" >&2
    echo x | tee one two > /dev/null
    sed -i.bak s/^/z/ a.txt; rm a.txt.bak
    sed -n 'w copy' a.txt
    cp a.txt copy
    mkdir -p d/e && cp *.txt d/e
    mv a.txt moved
    rm -f *.txt
    touch t{1,2}
    sort -o sorted a.txt
    dd if=a.txt of=blocks
    for f in *.txt; do cp "$f" "\${f%.txt}.md"; done
    echo p q | xargs touch
    cat > note <<EOF⏎$(touch inner)⏎EOF
  `,
);

function runBoth(command: string) {
  folder.remove('work');
  const work = new Folder(folder.path('work'));
  work.write(FILES);
  folder.write({ record: '' });
  const analysis = analyzeCommand(command, work.root);
  const env = {
    PATH: `${folder.path('bin')}:/usr/bin:/bin`,
    HOME: process.env.HOME,
    RECORD: folder.path('record'),
    LC_ALL: 'C',
  };
  // Every process inherits the extra pipe, so this also waits for those that outlive bash.
  spawnSync('bash', ['--norc', '-c', command], { cwd: work.root, env, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  return { analysis, work };
}

test('the folder and arguments of a program are those that bash gives it', { timeout: 120_000 }, () => {
  const words = fc.array(word, { maxLength: 3 });
  fc.assert(
    fc.property(
      fc
        .tuple(place, wrapper, words, burying)
        .map(([move, wrap, args, bury]) => bury(`${VARIABLES}; ${move} ${wrap} record ${args.join(' ')}`)),
      (command) => {
        const { invocations } = runBoth(command).analysis;
        const foreseen = invocations.filter(({ program }) => program === 'record');
        expect(foreseen.flatMap(({ cwd, args }) => [cwd, ...args, 'END'])).toEqual(
          folder.read('record').split('\0').slice(0, -1),
        );
      },
    ),
    SETTINGS,
  );
});

test('the files written and deleted are those that bash changes', { timeout: 120_000 }, () => {
  fc.assert(
    fc.property(
      fc.tuple(place, change, burying).map(([move, script, bury]) => bury(`${move} ${script}`)),
      (command) => {
        const { analysis, work } = runBoth(command);
        const present = readdirSync(work.root, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => work.path(entry.parentPath, entry.name));
        const before = new Map(Object.entries(FILES).map(([name, text]) => [work.path(name), text]));
        const touched = new Set([...present, ...before.keys()]);
        const changed = [...touched].filter((path) => !work.has(path) || work.read(path) !== before.get(path));
        const foreseen = analysis.effects.flatMap((effect) =>
          (effect.kind === 'write' || effect.kind === 'delete') && touched.has(effect.path) ? [effect.path] : [],
        );
        expect(new Set(foreseen)).toEqual(new Set(changed));
      },
    ),
    SETTINGS,
  );
});
