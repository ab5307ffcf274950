import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isReadOnly } from '../../src/shell/analysis.ts';
import { readLines, readPairs, createScratch } from './scratch.ts';

const { analyze, runs, changes, folder } = createScratch();
symlinkSync('src/deep', folder.path('link'));

describe('a command is found', () => {
  test.each(
    readLines`
    true && mark x || true
    ! time mark x &
    (true; { mark x; })
    if a; then b; elif mark x; then c; fi
    case $1 in a) b;; *) mark x;; esac
    until a; do mark x; done
    for ((i = 0; i < 2; i++)); do mark x; done
    for f in; do mark x; done
    select f in a b; do mark x; done
    coproc mark x
    f() { mark "$1"; }; f x
    never_called() { mark x; }
    (mark() { :; }); mark x
    false && mark() { :; }; mark x
    mark() { :; }; unset -f mark; mark x
    mark() { command mark x; }; mark
    exit; mark x
    cd src || mark x
    echo "$(mark x)"
    echo \`mark x\`
    echo \`echo $(mark x)\`
    diff <(mark x) a.txt
    echo a > >(mark x)
    echo a > "$(mark x)"
    a=$(mark x)
    a=(b $(mark x))
    declare -a a=($(mark x))
    a[$(mark x)]=1
    echo $((1 + $(mark x)))
    (( $(mark x) ))
    [[ -n $(mark x) ]]
    echo \${a:-$(mark x)} 
    echo \${a/b/$(mark x)}
    echo {a,$(mark x)}
    echo @(a|$(mark x))
    cat <<EOF⏎$(mark x)⏎EOF
    cat <<< "$(mark x)"
    bash <<'EOF'⏎mark x⏎EOF
    sh -s <<< 'mark x'
    echo 'mark x' | sh
    printf '%s\n' 'mark x' | sudo bash -
    cat <<EOF | tee log | bash⏎mark x⏎EOF
    echo bWFyayB4 | base64 -d | sh
    echo 'mark x' > >(sh)
    bash <(echo mark x)
    source <(echo mark x)
    echo 'mark x' > run.sh && sh run.sh
    cat > run.sh <<EOF⏎#!/bin/sh⏎mark x⏎EOF⏎chmod +x run.sh; ./run.sh
    bash -euo pipefail -c 'mark x'
    bash -oc pipefail 'mark x'
    bash -c -- 'mark x'
    /bin/zsh --login -ic 'mark x'
    sh -c 'mark "$1"' sh x
    sh -c '"$@"' - mark x
    eval mark x
    builtin eval "$(echo mark x)"
    trap 'mark x' EXIT
    c='mark x'; $c
    c=(mark x); "\${c[@]}"
    set -- mark x; "$@"
    $(which mark) x
    {mark,x}
    \mark x
    m"ar"'k' x
    $'\x6dark' x
    ma\⏎rk x
    /usr/local/bin/mark x
    echo x | xargs -n 1 mark
    echo x | xargs -I% sh -c 'mark %'
    parallel -j2 mark ::: x
    find . -execdir mark x \;
    find . -ok mark x ';'
    watch -n 1 'mark x'
    sudo -u root -- A=1 mark x
    doas -u root mark x
    su - root -c 'mark x'
    env -i -u A B=1 mark x
    env -S 'A=1 mark' x
    command -p mark x
    exec -a name mark x
    /usr/bin/time -f %e mark x
    timeout -k 1 --signal KILL 5 mark x
    nice -n 5 nohup setsid -f stdbuf -oL mark x
    flock -w 1 lock mark x
    flock lock -c 'mark x'
    busybox mark x
    mark\${IFS}x
    "$SHELL" -c 'mark x'
    $SUDO env mark x
    mise exec node@20 -- mark x
    direnv exec . mark x
    npx -y -p tool mark@2 x
    npm exec -- mark x
    pnpm --filter web exec mark x
    pnpm dlx mark x
    yarn mark x
    bunx mark x
    bundle exec mark x
    uv run --with tool mark x
    poetry run python3.12 -u -m mark x
    git -c 'alias.m=!mark' m x
    git submodule foreach 'mark x'
    git rebase -x 'mark x' main
    awk 'BEGIN { system("mark x") }'
    fi; mark x
    mark x⏎echo "unclosed
  `.concat('echo `echo \\`mark x\\``'),
  )('in %j', (command) => {
    expect(runs(command)).toContain('mark|x');
  });

  test.each(readLines`
    ssh -p 22 host -t 'cd /srv && rm -rf x'
    ssh host <<EOF⏎rm -rf x⏎EOF
    docker exec -it -u root web rm -rf x
    docker run --rm --name job -v a:b image sh -c 'rm -rf x > log'
    docker run --entrypoint rm image -rf x
    docker compose -f dev.yml exec -T web rm -rf x
    docker-compose run --rm web rm -rf x
    kubectl -n shop exec pod -c web -- rm -rf x
  `)('and marked remote, with no local change, in %j', (command) => {
    expect(analyze(command).invocations.at(-1)).toMatchObject({ program: 'rm', args: ['-rf', 'x'], remote: true });
    expect(changes(command)).toBe('');
    expect(isReadOnly(analyze(command))).toBe(false);
  });
});

test.each(readLines`
  echo mark x
  echo '$(mark x)' "\$(mark x)"
  true # ; mark x
  git commit -m "mark x; mark x"
  git commit -m "$(cat <<'EOF'⏎mark x⏎EOF⏎)"
  cat > notes.md <<'EOF'⏎$(mark x)⏎EOF
  grep -r 'mark x' .
  command -v mark
  bash script.sh -c 'mark x'
  python app.py -m mark x
  echo 'mark x' | bash -c cat
`)('text that only mentions a command is not one: %j', (command) => {
  expect(analyze(command).invocations.map(({ program }) => program)).not.toContain('mark');
});

test.each(readPairs`
  cd src && rm f → delete src/f
  cd src; rm f → delete src/f
  cd missing; rm f → delete missing/f, delete f
  cd missing && rm f → delete missing/f
  cd missing || exit 1; rm f → delete missing/f
  set -e; cd missing; rm f → delete missing/f
  set -e; cd missing || true; rm f → delete f, delete missing/f
  mkdir -p new/one; cd new; rm f → folder new/one, delete new/f
  rm -r src; cd src; rm f → delete-all src, delete src/f, delete f
  (cd src); cd src | cat; cd src & rm f → delete f
  { cd src; }; rm f → delete src/f
  go() { cd "$1"; }; go src; rm f → delete src/f
  pushd src; pushd deep; popd; rm f → delete src/f
  cd src; cd -; rm f → delete f
  cd && rm f → delete /home/dev/f
  cd "$SOMEWHERE" && rm f /g → delete? f, delete /g
  env -C src rm f → delete src/f
  rm link/../f → delete src/f
  rm -r link link/ → delete-all link, delete-all src/deep
  rm ~/a "$HOME/b" '~/c' $PWD/d $(pwd)/e \${TMPDIR}/f → delete /home/dev/a, delete /home/dev/b, delete ~/c, delete d, delete e, delete /scratch/f
  d=$(mktemp -d); rm -rf "$d" → folder /scratch/tmp.XXXXXXXXXX, delete-all /scratch/tmp.XXXXXXXXXX
  d=build; rm -r "\${d:?}"/* → delete-all build/out.js
  d=; rm -r "$d/x" → delete-all /x
  d=a; d=b rm $d; rm $d → delete a, delete a
  d=a; (d=b); rm $d → delete a
  d=a; sh -c 'rm $d' → delete? $d
  export d=a; sh -c 'rm $d' → delete a
  d=a; read d; rm $d → delete? $d
  d=1; ((d++)); rm $d → delete? $d
  d=a; f() { local d=b; }; f; rm $d → delete a
  if t; then d=a; else d=b; fi; rm $d → delete a, delete b
  d=a; while t; do rm $d; d=$(next); done → delete a, delete? $d
  for f in *.txt; do mv $f \${f%.txt}.md; done → replace a.md, move a.txt, replace b.md, move b.txt
  rm {a,b}{1..2} → delete a1, delete a2, delete b1, delete b2
  rm *.none "*.txt" .e* → delete *.none, delete *.txt, delete .env
  rm src/**/*.ts → delete src/app.ts, delete src/deep/cart.ts
  rm -rf "$(somewhere)/x" → delete? $(somewhere)/x
  c="rm -r $x"; $c → delete? $x
  list | xargs rm → delete? {}
`)('%j has the effects: %s', (command, expected) => {
  expect(changes(command)).toBe(expected);
});

describe('a target that cannot be named', () => {
  const targetOf = (command: string) =>
    analyze(command).effects.flatMap((effect) => (effect.kind === 'unknown' && effect.target) || [])[0];

  test('keeps the folder that its known start names', () => {
    expect(targetOf('rm -rf "build/$name"')).toEqual({
      operation: 'delete',
      text: 'build/$name',
      recursive: true,
      within: folder.path('build'),
    });
  });

  test.each(readLines`
    find src -name '*.log' -mtime +7 -delete
    find src -name '*.log' -mtime +7 -exec rm {} +
    find src -name '*.log' -mtime +7 -exec sh -c 'rm "$1"' sh {} \;
    find src -name '*.log' -mtime +7 -print0 | sort -z | xargs -0 rm
    find src -name '*.log' -mtime +7 | while read -r f; do rm "$f"; done
    while read -r f; do rm "$f"; done < <(find src -name '*.log' -mtime +7)
    for f in $(find src -name '*.log' -mtime +7); do rm "$f"; done
    find src -name '*.log' -mtime +7 -exec sh -c 'rm "{}"' \;
    find src -name '*.log' -mtime +7 | xargs -I% sh -c 'rm %'
    rm $(find src -name '*.log' -mtime +7)
  `)('has the folders and filters of %j', (command) => {
    expect(targetOf(command)?.selection).toEqual({
      roots: [folder.path('src')],
      filters: ['-name', '*.log', '-mtime', '+7'],
      names: ['*.log'],
    });
  });

  test.each(readPairs`
    find . \( -name a -o -iname b \) -type f -delete → a b
    find . -path ./keep -prune -o -name a -exec rm {} + → a
    find . -name a -o -type f -delete → any
    find . ! -name a -delete → any
    find . -delete -name a → any
    find . -name a -prune -o -exec rm {} + → any
  `)('from %j has the names: %s', (command, names) => {
    expect(targetOf(command)?.selection?.names?.join(' ') ?? 'any').toBe(names);
  });
});

test('an invocation has its folder, input, variables, wrappers and place in the command', () => {
  const command = 'ls; cd src && A=1 sudo psql "$URL" <<< "select 1"';
  expect(analyze(command).invocations.at(-1)).toEqual({
    program: 'psql',
    path: 'psql',
    args: ['$URL'],
    dynamic: true,
    dynamicArgs: [0],
    cwd: folder.path('src'),
    stdin: 'select 1\n',
    env: { A: '1' },
    via: ['sudo'],
    range: { start: command.indexOf('A=1'), end: command.length },
  });
});

test('a file given as input is named', () => {
  for (const command of ['psql < a.txt', 'cat a.txt | psql']) {
    expect(analyze(command).invocations.at(-1)?.stdinFile).toBe(folder.path('a.txt'));
  }
});

test('the arguments of git start at its subcommand', () => {
  expect(analyze('git -C src -C deep -c a=b --git-dir=x reset --hard').invocations).toMatchObject([
    {
      args: ['reset', '--hard'],
      globalArgs: ['-C', 'src', '-C', 'deep', '-c', 'a=b', '--git-dir=x'],
      cwd: folder.path('src/deep'),
    },
  ]);
});

test('text that is parsed again has the range of the command around it', () => {
  expect(analyze(`ls && bash -c 'true; rm f'`).effects).toMatchObject([
    { kind: 'delete', range: { start: 6, end: 26 } },
  ]);
});

test.each(readPairs`
  npm test → true
  cd src && git commit -m 'a; b' → true
  npm test; ls → false
  npm test || ls → false
  npm test | cat → false
  npm test & → false
  npm test > log → false
  npm test $(ls) → false
  npm test "$A" → false
  npm test * → false
  A=1 npm test → false
  sudo npm test → false
  git -c core.pager=x log → false
  bash -c '> f' → false
  eval npm test → false
  npm test "a → false
`)('%j is plain: %s', (command, expected) => {
  expect(String(analyze(command).plain)).toBe(expected);
});
