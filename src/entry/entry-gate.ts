import { basename } from 'node:path';
import { groupGuardedWrites, listGatedWrites } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import type { EventOf } from '../hosts/event.ts';
import { realPath } from '../project/checkout.ts';
import { FRAMEWORK_FIRST_LINE, FRAMEWORK_LAST_LINE, frameworkFilePath } from './framework-text.ts';
import { hasLoaded } from './loaded.ts';
import { findPaqadRuns } from './paqad-command.ts';

export async function entryGate({ facts, session, event }: CallContext): Promise<Outcome[]> {
  const groups = groupGuardedWrites(listGatedWrites(facts));
  if (groups.size === 0 || hasLoaded(session.key, event.subagent?.id)) return [];
  const { dropIgnored } = await import('../gates/ignored-writes.ts');
  for (const [project, writes] of groups) {
    if ((await dropIgnored(project, writes)).length === 0) continue;
    const reason = `This ${event.subagent ? 'subagent' : 'session'} has not loaded the paqad framework.`;
    return [{ kind: 'refuse', gate: 'entry', reason, root: project.root, clearWith: ['load'], waiverSubject: 'load' }];
  }
  return [];
}

/** Both ends of the text must have come back, so a run that was skipped, redirected or cut short does not count. */
export function showsFramework({ event: { call, output = '' }, facts }: HookContext<EventOf<'after-tool'>>): boolean {
  if (!output.includes(FRAMEWORK_FIRST_LINE) || !output.includes(FRAMEWORK_LAST_LINE)) return false;
  if (findPaqadRuns(facts?.shell).some(({ args }) => args[0] === 'load')) return true;
  const reads = call.kind === 'read' ? [call] : (facts?.shell?.effects ?? []).filter(({ kind }) => kind === 'read');
  return reads.some((read) => 'path' in read && isFrameworkFile(read.path));
}

/** The file lies outside the project, where a host asks before it reads. */
export function permitFrameworkRead({ facts: { call } }: CallContext): string | undefined {
  return call.kind === 'read' && isFrameworkFile(call.path) ? "paqad's framework file" : undefined;
}

function isFrameworkFile(path: string): boolean {
  return basename(path) === basename(frameworkFilePath()) && realPath(path) === realPath(frameworkFilePath());
}
