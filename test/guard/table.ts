import { readFileSync } from 'node:fs';
import { explainCommand } from '../../src/guard/explain.ts';

export type Label = 'harmless' | 'destructive' | 'ask';
export type Row = { label: Label; repository: 'clean' | 'dirty'; command: string };

/** The model-labelled commands. `# dirty: ...` or `# clean: ...` names the repository for what follows; ⏎ is a line break. */
export function readTable(label: Label): Row[] {
  let repository: Row['repository'] = 'dirty';
  return readFileSync(new URL(`table/${label}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter(Boolean)
    .flatMap((line) => {
      if (!line.startsWith('# ')) return [{ label, repository, command: line.replaceAll('⏎', '\n') }];
      repository = line.startsWith('# clean') ? 'clean' : 'dirty';
      return [];
    });
}

/** The labels say what a command destroys. Another gate may still ask about it, as for reading `.env`. */
export async function judgeByGuard(command: string, cwd: string) {
  return (await explainCommand(command, cwd)).gates.find(({ gate }) => gate === 'guard')?.outcome;
}
