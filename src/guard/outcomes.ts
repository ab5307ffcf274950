import { escalate } from '../gates/outcome.ts';
import type { Project } from '../project/project.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import type { CommandFacts, RuledOutcome } from './gate.ts';
import { judgeCommand } from './judge.ts';
import { shortenList, type Hit, type IsRecoverable } from './scene.ts';

const STRICTEST_FIRST = ['block', 'require_approval'] as const;

/** One outcome for each distinct finding, under the strictest settings of the projects that the command reaches. */
export async function findOutcomes(
  { command, shell, project }: CommandFacts,
  projects: readonly Project[],
  isRecoverable: IsRecoverable,
): Promise<RuledOutcome[]> {
  const settings = projects.map((each) => each.settings);
  const level = STRICTEST_FIRST.find((name) => settings.some((own) => own.escalate_destructive_operations === name));
  const rowThreshold = Math.min(...settings.map((own) => own.escalate_db_row_threshold));
  const asksToo = projects.some(({ enforcement }) => enforcement === 'full');
  const hits = await judgeCommand({ command, analysis: shell, root: project.root, rowThreshold, isRecoverable });

  const groups = new Map<string, [Hit, ...Hit[]]>();
  for (const hit of hits.filter(({ plainAsk }) => asksToo || !plainAsk)) {
    if (!groups.get(hit.rule + hit.reason)?.push(hit)) groups.set(hit.rule + hit.reason, [hit]);
  }
  return [...groups.values()].map((group) => {
    const [{ rule, reason, safer, plainAsk }] = group;
    const finding = {
      gate: 'guard',
      reason: safer ? `${reason}. ${safer}` : `${reason}.`,
      details: shortenList([...new Set(group.flatMap(({ details = [] }) => details))]).map(maskSecrets),
      ranges: [...new Set(group.flatMap(({ range }) => range ?? []))],
    };
    return { ...escalate(plainAsk ? 'require_approval' : (level ?? 'warn'), finding), rule };
  });
}
