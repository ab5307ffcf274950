// @paqad-rule-script
// rule_id: RL-deb6
// source: docs/instructions/rules/no-debugger.md
// kind: deterministic
// scope: changed-files
// runtime: node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const STRING_OR_COMMENT = /\/\/.*|\/\*[^]*?\*\/|(["'])(?:\\.|(?!\1)[^\\\n])*\1|`(?:\\[^]|[^\\`])*`/g;
const STATEMENT = /(?<=(?:^|[;{})]|\belse)\s*)debugger(?=\s*;|[ \t]*$)/gm;

const { projectRoot, files } = await json(process.stdin);
const findings = files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)).flatMap(checkFile);
console.log(JSON.stringify({ rule_id: 'RL-deb6', kind: 'deterministic', findings }));

function checkFile(file) {
  const code = readFileSync(join(projectRoot, file), 'utf8').replace(STRING_OR_COMMENT, (text) =>
    text.replace(/./g, ' '),
  );
  return [...code.matchAll(STATEMENT)].map(({ index }) => ({
    file,
    line: code.slice(0, index).split('\n').length,
    message: 'Remove this debugger statement.',
    severity: 'high',
  }));
}
