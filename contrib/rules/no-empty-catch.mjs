// @paqad-rule-script
// rule_id: RL-ca7c
// source: docs/instructions/rules/no-empty-catch.md
// kind: heuristic
// scope: changed-files
// runtime: node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

const EMPTY_CATCH = /\bcatch\s*(?:\([^()]*\)\s*)?\{\s*\}/g;

const { projectRoot, files } = await json(process.stdin);
const findings = files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)).flatMap(checkFile);
console.log(JSON.stringify({ rule_id: 'RL-ca7c', kind: 'heuristic', findings }));

function checkFile(file) {
  const code = readFileSync(join(projectRoot, file), 'utf8');
  return [...code.matchAll(EMPTY_CATCH)].map(({ index }) => ({
    file,
    line: code.slice(0, index).split('\n').length,
    message: 'This catch block hides the error. Handle it, or say in a comment why not.',
    severity: 'medium',
  }));
}
