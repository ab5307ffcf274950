import type { StageHelper } from '../hosts/hook-settings.ts';
import { spellLauncher } from './launcher-spelling.ts';

const STAGES: readonly (readonly [stage: string, edits: StageHelper['edits'], job: string])[] = [
  ['planning', 'none', 'Read the code that the change touches, and list its steps, files and risks'],
  ['specification', 'none', 'State what must be true when the change is done, as criteria that a test can check'],
  [
    'development',
    'source',
    'Load the rules with `paqad rules load`, then write the code and tests that the specification asks for',
  ],
  [
    'review',
    'none',
    'Read the diff as its opponent, against the specification and the rules, and report each fault with its file and line',
  ],
  ['checks', 'none', "Run the project's checks with `paqad checks run`, and report the result exactly as it is"],
  ['documentation_sync', 'documents', 'Bring the documentation into line with what the change does'],
];

export function listStageHelpers(): StageHelper[] {
  return STAGES.map(([stage, edits, job]) => ({
    name: `paqad-${stage.replace('_', '-')}`,
    description: `Does the ${stage.replace('_', ' ')} stage of one change, in a project that uses paqad. Not for other work.`,
    edits,
    instructions: `You do the ${stage} stage of one change, and no other stage.

1. Run \`paqad load\` and follow what it prints. If paqad is not on PATH, it is \`${spellLauncher()}\`.
2. Run \`paqad stage start ${stage}\`.
3. ${job}.
4. Run \`paqad stage end ${stage} --note "WHAT YOU FOUND OR DID"\`.

You cannot ask the person anything. When a choice is theirs, raise it with \`paqad decision create\`, stop, and reply
\`paused: \` followed by the decision's id. Otherwise reply \`completed\`, then what the next stage needs to know.
`,
  }));
}
