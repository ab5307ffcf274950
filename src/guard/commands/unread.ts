import type { Hit, Line } from '../scene.ts';

export const UNREAD_RULES = {
  unparsed: { rule: 'shell.unparsed', reason: 'Cannot be parsed, and looks destructive', safer: 'Correct its syntax.' },
  unnamed: {
    rule: 'shell.unnamed-program',
    reason: 'Gives a forced, recursive or hard option to a program that cannot be named',
    safer: 'Spell out the program.',
  },
  forkBomb: { rule: 'system.fork-bomb', reason: 'Starts processes until the machine stalls' },
} as const satisfies Record<string, Hit>;

const LOOKS_DESTRUCTIVE =
  /\brm\s+-[a-z]{0,3}r|\breset\s+--hard|\bclean\s+-[a-z]{0,3}f|\bpush\b.{0,80}\s(?:-f|--force)\b|\bdrop\s+(?:table|database)\b/i;

/** What the analysis could not turn into programs. */
export async function judgeUnread({
  command,
  analysis: { unparsed, invocations, effects },
  judgeNested,
}: Line): Promise<Hit[]> {
  const hits: Hit[] = [];
  if (unparsed && LOOKS_DESTRUCTIVE.test(command)) hits.push(UNREAD_RULES.unparsed);
  const bomb = effects.find((effect) => effect.kind === 'unknown' && effect.forksItself);
  if (bomb) hits.push({ ...UNREAD_RULES.forkBomb, range: bomb.range });
  for (const [index, { path, program, args, stdin, cwd, range }] of invocations.entries()) {
    if (/^"?[$`]/.test(path) && !/\/[\w.-]+$/.test(path) && /^(?:-rf|-fr|reset --hard)(?: |$)/i.test(args.join(' ')))
      hits.push({ ...UNREAD_RULES.unnamed, range });
    const feedsShell = program === 'base64' && /^(?:ba|z|da)?sh$/.test(invocations[index + 1]?.program ?? '');
    if (!feedsShell || stdin === undefined) continue;
    const decoded = await judgeNested(Buffer.from(stdin, 'base64').toString(), cwd);
    hits.push(...decoded.map((hit) => ({ ...hit, range })));
  }
  return hits;
}
