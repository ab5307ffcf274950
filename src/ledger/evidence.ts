import { nameChange, readChange, type Change } from '../stages/change.ts';
import { STAGES } from '../stages/stage.ts';
import { formatDuration, plural } from '../text/format.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { describeItem } from '../verify/describe.ts';
import type { VerdictEntry } from '../verify/log-verdict.ts';
import { readChangeRows, type LedgerRow } from './ledger.ts';

/** One change's evidence as Markdown. `staleness` says why its last verdict no longer describes the checkout. */
export function describeEvidence(root: string, id: string, staleness?: string): string {
  const change = readChange(root, id);
  const rows = readChangeRows(root, id);
  const list = (title: string, types: RegExp): string[] => {
    const found = rows.filter(({ type }) => types.test(type)) as LedgerRow<LedgerRow & { why?: string }>[];
    const lines = found.map(
      ({ at, summary, why }) =>
        `- ${escape(at.slice(0, 16).replace('T', ' '))} UTC: ${escape(summary)}${why ? ` (${escape(why)})` : ''}`,
    );
    return lines.length === 0 ? [] : [`### ${title}`, lines.join('\n')];
  };
  const hosts = [...new Set(rows.flatMap(({ host }) => host ?? []))];
  const parts = [
    `## ${escape(nameChange(change))}`,
    `Change ${escape(id)}, ${change.lane} lane${hosts.length > 0 ? `, with ${escape(hosts.join(', '))}` : ''}.`,
    ...describeVerdict(findLastVerdict(root, id), staleness),
    ...describeStages(change),
    ...list('Decisions', /^decision-(?!delivered)/),
    ...list('Waivers', /^waiver$/),
    ...list('History', /^(?:verdict|verdict-accepted|sent-back|change-close)$/),
  ];
  return maskSecrets(parts.join('\n\n'));
}

export function findLastVerdict(root: string, id: string): LedgerRow<VerdictEntry> | undefined {
  const rows = readChangeRows(root, id) as LedgerRow<VerdictEntry>[];
  return rows.findLast(({ type, items }) => type === 'verdict' && Array.isArray(items));
}

function describeVerdict(row: LedgerRow<VerdictEntry> | undefined, staleness: string | undefined): string[] {
  if (!row) return ['### No verdict yet'];
  const { word, source, head, fileCount, items } = row;
  const origin = source === 'turn' ? 'at the end of a turn' : 'by a command, in an environment that its caller chose';
  const table = items.map((item) => {
    const cells = [
      item.status,
      describeItem(item),
      item.command ?? '',
      item.durationMs === undefined ? '' : formatDuration(item.durationMs),
    ];
    return `| ${cells.map(escape).join(' | ')} |`;
  });
  return [
    staleness === undefined ? `### ${escape(word)}` : `### Stale verdict: ${escape(staleness)}`,
    `Given ${origin}, for ${plural(Number(fileCount), 'changed file')}${head ? `, with HEAD at ${escape(head.slice(0, 12))}` : ''}.`,
    ['| Result | What | Command | Time |', '|---|---|---|---|', ...table].join('\n'),
  ];
}

function describeStages({ stages }: Change): string[] {
  const entries = STAGES.map((stage) => {
    const { status, content } = stages[stage];
    const quoted = content?.split('\n').map((line) => `\n  > ${escape(line)}`) ?? [];
    return `- **${escape(stage)}**: ${status === 'pending' ? 'not recorded' : status}${quoted.join('  ')}`;
  });
  return ['### Stages', entries.join('\n')];
}

/** An agent's words must not become a link, an image, a mention or a heading in a pull request. */
function escape(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>|#~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/@(?=\w)/g, '@&#8203;');
}
