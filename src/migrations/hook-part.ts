import type { CallContext, HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { HookEvent } from '../hosts/event.ts';
import { keepsEvidence } from '../project/project.ts';
import { isReadOnly } from '../shell/analysis.ts';
import { statIfExists } from '../state/files.ts';
import { guardMigrations, type MigrationOutcome } from './gate.ts';
import { baselinePath } from './state-paths.ts';

export const migrationsPart: HookPart = { observe: noteBaseline, gates: [migrationGate], beforeRun: noteReview };

/** What the gate said last. A call only goes ahead on a card that showed the same. */
const lastOutcomes = new WeakMap<HookEvent, readonly MigrationOutcome[]>();

/** Before an agent can first commit anything. */
async function noteBaseline(context: HookContext): Promise<void> {
  const { event, facts, project } = context;
  const mayCommit = event.kind === 'before-tool' && facts?.shell && !isReadOnly(facts.shell);
  if (!mayCommit && event.kind !== 'session-start') return;
  const folders = (facts?.shell?.invocations ?? []).flatMap(({ cwd }) => cwd ?? []);
  for (const each of new Set([project, ...folders.map((folder) => context.projectAt(folder))])) {
    if (keepsEvidence(each) && !statIfExists(baselinePath(each)))
      await (await import('./baseline.ts')).ensureBaseline(each);
  }
}

async function migrationGate(context: CallContext): Promise<readonly MigrationOutcome[]> {
  const { call, shell } = context.facts;
  if (call.kind !== 'shell' || !shell) return [];
  const projectAt = (folder: string): CallContext['project'] => context.projectAt(folder);
  const outcomes = await guardMigrations({ command: call.command, shell, project: context.project, projectAt });
  lastOutcomes.set(context.event, outcomes);
  return outcomes;
}

async function noteReview(context: CallContext): Promise<void> {
  const outcomes = lastOutcomes.get(context.event) ?? [];
  if (outcomes.some(({ shows }) => shows)) (await import('./approved-run.ts')).recordApprovedRun(context, outcomes);
}
