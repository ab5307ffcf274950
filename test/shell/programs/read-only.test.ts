import { expect, test } from 'vitest';
import { isReadOnly } from '../../../src/shell/analysis.ts';
import { readLines, createScratch } from '../scratch.ts';

const { analyze } = createScratch({ 'trap/--pre=run': '' });

test.each(readLines`
  cd pkg && git status && git log | head
  ls -la src/ 2>/dev/null || echo "none"
  pwd; whoami; date +%F; date -Iseconds; uname -a; which node; command -v git; env
  cat a.txt | sort | uniq -c | sort -rn | head -20
  nl -ba a.txt | sed -n '10,40p'
  sed -n '/^export/,/^}/p' a.txt
  sed -E 's/(a|b)\/w/e/g; s|^ *||; /^$/d' a.txt
  sed -n '1h;1!H;\${g;s/[[:space:]]//g;p}' a.txt
  awk -F: '$3 > 5 { print $1 " | " $2 }' a.txt
  awk '/a|b/ { n++ } END { print n / 2 }' a.txt
  awk 'NR>=10 && NR<=20 {print NR": "$0}' a.txt
  grep -rn "rm -rf" --include='*.ts' . | grep -v test | cut -d: -f1 | tr -d ' '
  rg -n --hidden -g '!node_modules' 'a|b' src
  rg --files | head -50
  find . -type f -name '*.ts' -not -path '*/node_modules/*' | xargs wc -l
  find src -name "$pattern" -exec grep -l TODO {} +
  find . -name '*.ts' | while IFS= read -r f; do echo "== $f"; sed -n 1,5p "$f"; done
  for f in $(git ls-files); do wc -l "$f"; done
  fd -e ts . src
  tree -L 2 -I node_modules; du -sh *; df -h; stat a.txt; file a.txt; diff -u a.txt b.txt
  jq -r '.scripts | keys[]' package.json
  [ -f a.txt ] && [[ -d src ]] && test -n "$A" && printf '%s\n' "$A"
  git --no-pager diff --stat HEAD~3 -- src
  git -C src -c color.ui=never log --oneline -n 5 --format='%h %s'
  git diff $(git merge-base HEAD main)
  git log origin/$(git branch --show-current)..HEAD
  cd "$(git rev-parse --show-toplevel)" && git ls-files
  git show HEAD:a.txt; git blame -L 1,5 a.txt; git shortlog -sn; git grep -n TODO; git reflog -5
  git branch -avv; git branch --list 'fix/*'; git branch --contains HEAD; git tag -l; git remote -v
  git stash list; git stash show -p; git worktree list; git config --get user.name; git config user.email
  git apply --check fix.diff
  LC_ALL=C GIT_PAGER=cat git log
  timeout 5 nice /usr/bin/grep a a.txt
  bash -lc 'ls && cat a.txt'
  bash -n script.sh
  set -euo pipefail; n=3; head -n $n a.txt
  node --version; node -v; python3 --version; npm -v; npm ls --depth=0; pip list; go version
  docker ps -a; docker compose -f dev.yml logs web; ps aux | grep node
  tar -tzf a.tgz; unzip -l a.zip; gzip -dc a.gz
  paqad status --json; paqad load; paqad rules load; paqad stage start development
  paqad decision create --title "$title"; paqad decision wait D-1; paqad decision list
  ~/.local/state/paqad/bin/paqad load
  # only a comment
`)('%j is read-only', (command) => {
  const { effects, unparsed } = analyze(command);
  expect({ unparsed, others: effects.filter(({ kind }) => kind !== 'read') }).toEqual({ others: [] });
});

test.each(readLines`
  unheard-of
  unheard-of --version
  ./ls
  /tmp/bin/cat a.txt
  ./paqad load
  node paqad.cjs load
  $PROGRAM
  ls "unclosed
  echo $(ls; fi)
  bash -c 'ls; fi'
  mkdir new
  sudo ls
  npx cat a.txt
  LD_PRELOAD=x.so ls
  PATH=. ls
  PATH=.; ls
  for PATH in .; do ls; done
  read PATH; ls
  printf -v PATH .; ls
  declare -n p=PATH; p=.; ls
  export GIT_EXTERNAL_DIFF=run; git diff
  env GIT_PAGER=run git log
  alias ls=run
  hash -p ./run ls
  ls() { run; }; ls
  f() { f | f & }; f
  x='a[$(run)]'; echo $((x))
  test -v 'a[$(run)]'
  [[ 'a[$(run)]' -eq 1 ]]
  echo \${x@P}
  ls *(e:run:)
  bash script.sh
  bash --rcfile x -ic ls
  bash -c "ls $x"
  cat script | sh
  source script.sh
  eval "$x"
  find . -fprint f
  find . -delete
  find . -exec run {} +
  find . $more
  find . -name $pattern
  fd -x run
  rg --pre run a
  rg --pre=run a
  rg a $more
  rg -e -- $more
  cd trap && rg a *
  list | xargs rg a
  sort --compress-program=run a.txt
  sort --out f a.txt
  tree -o f
  xxd a.txt f
  date -s now
  date 01010000
  hostname new
  sed -n 'e run' a.txt
  sed 's/a/run/e' a.txt
  sed -n '1{p;W f⏎}' a.txt
  sed -e p -e 'w f' a.txt
  sed -f script a.txt
  sed "$script" a.txt
  awk '{ system($0) }' a.txt
  awk '{ print | "sh" }' a.txt
  awk '{ print $1 > $2 }' a.txt
  awk '{ "run" | getline x }' a.txt
  awk '/"/ { print > f } /"/' a.txt
  awk '{ print /;/ > f }' a.txt
  awk -f script a.txt
  git -c core.pager=run log
  git -c core.fsmonitor=run status
  git --exec-path=. status
  git --git-dir=other status
  git -p log
  git diff --output=f
  git shortlog -n --output=f
  git stash show --output=f
  git log --ext-diff
  git grep -Orun a
  git branch new
  git branch -D old
  git branch --set-upstream-to=origin/main
  git tag v1
  git stash
  git stash -m list
  git config user.name x
  git config --unset user.name
  git config edit
  git remote add a b
  git reflog expire --all
  git symbolic-ref HEAD refs/heads/x
  git fetch
  git some-alias
  npm test
  npm --tag ls install
  yarn ls
  docker --tlscacert ps rm x
  go env -w A=1
  tar -tf a.tar --to-command=run
  tar xf a.tar
  unzip a.zip
  python -c 'print(1)'
  curl https://example.com
  paqad mode off
  paqad decision resolve D-1 a
  paqad decision $verb create
  paqad doctor --fix
`)('%j is not read-only', (command) => {
  expect(isReadOnly(analyze(command))).toBe(false);
});
