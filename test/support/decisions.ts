import { readdirSync } from 'node:fs';
import type { HostId } from '../../src/hosts/event.ts';
import { clearGates } from './cleared.ts';
import type { Project } from './project.ts';
import { startSession, type FakeSession, type SessionOptions } from './sessions/fake-session.ts';

export const PENDING = '.paqad/decisions/pending';
export const RESOLVED = '.paqad/decisions/resolved';

export const CREATE_ARGS = [
  'decision',
  'create',
  '--category=workflow-or-tool',
  '--title=Which queue?',
  '--context=Jobs get lost.',
  '--option=redis=Use Redis',
  '--option=table=Use a table',
];

export function smallPacket(id: string, fields = {}): string {
  const options = [
    { option_key: 'redis', label: 'Use Redis' },
    { option_key: 'table', label: 'Use a table' },
  ];
  const asked = { category: 'workflow-or-tool', title: 'Which queue?', context: 'Jobs get lost.', options };
  return JSON.stringify({ id, ...asked, recommendation: 'table', status: 'pending', ...fields }, undefined, 2);
}

export function richPacket(id: string): string {
  const option = (key: string, label: string, preview: string, tradeOff: string): object => {
    return { option_key: key, label, one_line_preview: preview, trade_off: tradeOff, evidence: {} };
  };
  return JSON.stringify({
    decision_id: id,
    fingerprint: 'sha256:abc',
    category: 'create-vs-reuse',
    question: 'Share the price parser?',
    context: 'Two parsers exist.',
    options: [
      option('share', 'Share one', 'Both call it.', 'Couples the packages.'),
      option('copy', 'Keep both', 'Nothing moves.', 'Fixes are made twice.'),
    ],
    recommendation: 'share',
    recommendation_reason: 'They are identical.',
    confidence: 0.8,
    status: 'pending',
  });
}

export function dropPacket(project: Project, id: string, text = smallPacket(id)): void {
  project.write({ [`${PENDING}/${id}.json`]: text });
}

export function listPending(project: Project): string[] {
  return readdirSync(project.path(PENDING)).filter((name) => name.endsWith('.json'));
}

/** A session that no gate but the one under test stops. */
export async function startCleared(project: Project, host?: HostId, options?: SessionOptions): Promise<FakeSession> {
  const session = await startSession(project, host, options);
  await clearGates(session);
  return session;
}
