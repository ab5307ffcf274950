import { STATE_FOLDER, statePath } from '../state/paths.ts';

/** The line in `.paqad/framework-path.txt`. It names no user, so the file can be committed. */
export const FRAMEWORK_FOLDER = `~/${STATE_FOLDER}/framework`;

/** The entry gate looks for both in a tool's output, so they stay the same from release to release. */
export const FRAMEWORK_FIRST_LINE = '# Working under paqad';
export const FRAMEWORK_LAST_LINE = 'End of the paqad framework.';

export const FRAMEWORK_TEXT = `${FRAMEWORK_FIRST_LINE}

paqad checks your edits before they land, and your work when a turn ends. Questions need none of the steps below, and
documentation needs no stages. Run paqad's commands on a line of their own, joined only by &&. If \`paqad\` is not on
PATH, use ~/${STATE_FOLDER}/bin/paqad. A refusal lists what is missing: do that, then repeat the call.

## Before you edit source

1. Read the rules for the files: \`paqad rules load PATH...\`
2. Record what you will do, and what must be true afterwards. Write for the person who will review it.

    paqad stage end planning --title 'Short name' --note 'Steps, files and risks'
    paqad stage end specification --note 'Behaviour required, and how to tell that it works'

For a fix of at most 3 source files and 50 lines, planning with \`--lane fast\` is enough. Past that it needs every stage.
A new \`--title\` on planning starts a new change: give one for each separate piece of work.
\`--artifact PATH\` records a file in place of a note. \`paqad stage start STAGE\` shows the user what you are on.
Where hooks run, the lines \`paqad:stage STAGE start\` and \`paqad:stage STAGE end\` in a reply record the text between them.

## After you edit

3. development: recorded from your edits. Without hooks, run \`paqad stage end development\`.
4. review: read your diff as a critic would, then \`paqad stage end review --note 'What you checked and found'\`.
   Give each fault that must stop a merge a line starting \`Blocker:\`, and each vulnerability one starting \`Security:\`.
   Once they are fixed, record the review again.
5. checks: \`paqad checks run\` runs the project's tests and linters. Fix the code; never skip or weaken a check.
6. documentation_sync: update the documents that the change makes wrong. If there are none:
   \`paqad stage end documentation_sync --note 'Why none'\`.

The fast lane needs only step 5.

## Decisions

When a choice is the user's to make (scope, a public interface, a dependency, data that could be lost), ask:

    paqad decision create --category C --title T --context X --option key=label --option key=label [--recommendation key]
    paqad decision wait ID

C is architecture-path, ux-pattern, workflow-or-tool, component-reuse, spec.change or intake.requirement.
Edits pause until a person answers. Never answer a decision yourself. Leave .paqad/, rule scripts and hook settings
to the user.

## The verdict

End a turn that changed files by stating paqad's verdict, as \`paqad checks run\` gave it: Safe to merge, Needs your
attention, or Inconclusive, with the cause. Never claim one that paqad did not give.

${FRAMEWORK_LAST_LINE}
`;

export function frameworkFilePath(): string {
  return statePath('framework', 'AGENT-BOOTSTRAP.md');
}
