import { basename } from 'node:path';
import { joinValues, knownValue, sliceValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { transfer } from './file-tools.ts';
import { parseValues, type ProgramTable, type Run } from './program.ts';

export const NETWORK: ProgramTable = {
  curl: runCurl,
  wget: runWget,
  ssh: runSsh,
  heroku: runHeroku,
  scp: (run) => copyBetweenHosts(run, '-i -P -o -F -c -l -J -S'),
  rsync: (run) =>
    copyBetweenHosts(
      run,
      '-e -f -B --rsh --filter --exclude --include --exclude-from --include-from --files-from --port --chmod --chown',
    ),
  'ping dig nslookup host traceroute whois': { outward: '*' },
  'nc ncat netcat telnet sftp ftp http gh glab aws gcloud az terraform helm': { outward: '*', opaque: true },
};

const CURL_DATA = '-d -F -H --data --data-binary --data-ascii --data-urlencode --json --form --header';

function runCurl(run: Run): void {
  const { operands, has, value, values } = applyRule(run, {
    valued: `${CURL_DATA} -o -X -u -A -e -b -m -w -x -r -E -C --output --output-dir --request --user --user-agent --referer --cookie --max-time --connect-timeout --retry --write-out --proxy --data-raw --url --cacert --cert --key --resolve`,
    reads: '-T -K --upload-file --config',
    writes: '-D -c --dump-header --cookie-jar --trace --trace-ascii --stderr',
    flags: '--head',
    unsafe: '-K -J --config --remote-header-name',
    outward: '*',
  });
  for (const data of values(CURL_DATA)) {
    const [, before, file] = /^([\w-]*=?[@<])([^;]+)/.exec(data.text) ?? [];
    if (before && file) run.read({ text: file, known: data.known });
  }
  const urls = [...operands, ...values('--url')];
  for (const url of urls) if (url.text.startsWith('file://')) run.read(sliceValue(url, 'file://'.length));
  const named = has('-O --remote-name --remote-name-all') ? urls.map(nameDownload) : [];
  const folder = run.inFolder(value('--output-dir'));
  for (const file of [...values('-o --output'), ...named]) if (file.text !== '-') folder.write(file, 'replace');
}

function runWget(run: Run): void {
  const { operands, has, value } = applyRule(run, {
    valued:
      '-P -T -t -U -e -l --directory-prefix --timeout --tries --user-agent --header --post-data --user --password',
    reads: '-i --input-file --post-file --body-file',
    writes: '-O -o --output-document --output-file',
    unsafe: '-r -m -i -e --recursive --mirror --input-file --execute',
    outward: '*',
  });
  if (has('-O --output-document --spider')) return;
  // It picks another name rather than replace a file.
  for (const url of operands) run.inFolder(value('-P --directory-prefix')).write(nameDownload(url), 'append');
}

function nameDownload({ text, known }: Value): Value {
  return { text: basename(text.replace(/^\w+:\/\/[^/]*/, '').split(/[?#]/)[0] ?? '') || 'index.html', known };
}

function runSsh(run: Run): void {
  const spec = { valued: '-b -B -c -D -e -E -F -i -I -J -l -L -m -o -O -p -Q -R -S -w -W', stopAtOperand: true };
  run.outward('ssh');
  // Options may also follow the host.
  const { operands } = parseValues(parseValues(run.args, spec).operands.slice(1), spec);
  if (operands.length > 0) run.launchScript(joinValues(operands, ' '), { remote: true });
  else if (run.stdin?.text) run.launchScript(run.stdin, { remote: true, stdin: UNKNOWN_OUTPUT });
}

function runHeroku(run: Run): void {
  const valued = '-a -r -s -e -d --app --remote --size --env --type --dyno';
  const [action, ...command] = applyRule(run, { valued, outward: '*', opaque: true, stopAtOperand: true }).operands;
  if (!/^(?:run(?::detached)?|ps:exec)$/.test(action?.text ?? '')) return;
  const { operands } = parseValues(command, { valued, stopAtOperand: true });
  if (operands.length > 0) run.launchScript(joinValues(operands, ' '), { remote: true });
}

function copyBetweenHosts(run: Run, valued: string): void {
  const parsed = parseValues(run.args, { valued, flags: '--delete' });
  const { operands, options, has } = parsed;
  const isRemote = ({ text }: Value): boolean => /^[^/]+:/.test(text);
  const [target, sources] = [operands.at(-1), operands.slice(0, -1)];
  run.unknown(`runs ${run.program}`);
  if (operands.some(isRemote)) run.outward(run.program);
  if (!target || has('-n --dry-run --list-only')) return;
  for (const source of sources.filter((word) => !isRemote(word))) run.read(source);
  if (isRemote(target)) return;

  const deletes = options.some(({ name }) => /^--del(?:$|ete)/.test(name));
  for (const source of sources) {
    // To rsync, a slash at the end means the folder's content.
    const name = source.text.endsWith('/') ? '.' : basename(source.text.replace(/^[^/]+:/, ''));
    const inside = joinValues([target, knownValue('/'), { text: name, known: source.known }]);
    if (deletes) run.remove({ ...joinValues([inside, knownValue('/*')]), known: false, lead: `${inside.text}/` }, true);
    if (name === '.' || isRemote(source))
      run.write(name === '.' || /^\.$|\/$/.test(target.text) ? inside : target, 'edit');
    else transfer(run, 'copy', { ...parseValues([], {}), operands: [source, target] });
  }
}
