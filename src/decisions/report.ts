import { formatTable, print, printJson } from '../cli/output.ts';
import { openAgentProject } from '../entry/agent-project.ts';
import { quoteWord } from '../entry/paqad-command.ts';
import { makeVisible } from '../text/visible.ts';
import { describeStrayRecommendation } from './packet.ts';
import { listResolvedRows, type DecisionRow } from './resolved-rows.ts';
import { listPendingDecisions } from './store.ts';

export async function printDecisionList(json = false, projectRoot?: string): Promise<void> {
  const { root } = openAgentProject(projectRoot);
  const rows = await listDecisionRows(root);
  if (json) return printJson(rows);
  if (rows.length === 0) return print('No decisions.');
  const cells = rows.map(({ id, status, confirmed, category, title }) =>
    [id, confirmed === false ? `${status}*` : status, category, title].map((cell) => cell.replace(/[\r\n\t]+/g, ' ')),
  );
  const footnote = rows.some(({ confirmed }) => confirmed === false)
    ? ['* Not answered through paqad on this machine.']
    : [];
  print([formatTable(cells), ...footnote, ...describeChoices(root)].join('\n\n'));
}

/** Pending first, then resolved, each in the order of their ids. */
async function listDecisionRows(root: string): Promise<DecisionRow[]> {
  const pending = listPendingDecisions(root).map(({ id, title, packet, fault }): DecisionRow => {
    return { id, category: packet?.category ?? 'unknown', title, status: 'pending', corrupt: fault };
  });
  const pendingIds = new Set(pending.map(({ id }) => id));
  const resolved = await listResolvedRows(root);
  return [...pending, ...resolved.filter(({ id }) => !pendingIds.has(id))];
}

/** For each pending decision, the commands that settle it. */
function describeChoices(root: string): string[] {
  return listPendingDecisions(root).map(({ id, title, packet }) => {
    const commands = packet?.options.map(({ key, label }) => {
      const note = key === packet.recommendation ? ' (recommended)' : '';
      return `paqad decision resolve ${quoteWord(id)} ${quoteWord(key)}  # ${label}${note}`;
    }) ?? [`paqad decision discard ${quoteWord(id)}`];
    const stray = packet && describeStrayRecommendation(packet);
    return [title, ...[...commands, ...(stray ? [stray] : [])].map((text) => `  ${text}`)].map(makeVisible).join('\n');
  });
}
