import { rmSync } from 'node:fs';
import { findCheckout, realPath } from '../project/checkout.ts';
import { listFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import type { ApprovalRule } from './rule.ts';

export type Approval = {
  readonly id: string;
  readonly rule: ApprovalRule;
  /** The git folder that the repository's worktrees share. */
  readonly repository: string;
  readonly project: string;
  /** The one session that it holds for; absent when it holds for the whole repository. */
  readonly session?: string;
  readonly createdAt: string;
};

/** Only a key on the dashboard leads here. */
export function rememberApproval(rule: ApprovalRule, root: string, session: string | undefined): void {
  const repository = identifyRepository(root);
  const id = shortHash(JSON.stringify([rule, repository, session])).slice(0, 10);
  const project = findCheckout(root).name.replace(/\/.*/, '');
  const approval: Approval = { id, rule, repository, project, session, createdAt: new Date().toISOString() };
  writeRecord(approvalPath(approval), approval);
}

/** Those that hold for this session in this checkout. */
export function findApprovals(root: string, sessionKey: string): Approval[] {
  const repository = identifyRepository(root);
  return readApprovals(shortHash(repository)).filter(
    (approval) => approval.repository === repository && (approval.session ?? sessionKey) === sessionKey,
  );
}

/** Oldest first. */
export function listApprovals(): Approval[] {
  return listFolder(statePath('remembered'))
    .flatMap(readApprovals)
    .sort((first, second) => first.createdAt.localeCompare(second.createdAt));
}

export function revokeApproval(approval: Approval): void {
  rmSync(approvalPath(approval), { force: true });
}

export function describeScope({ session }: Approval): string {
  return session === undefined ? 'repository' : 'session';
}

function readApprovals(folder: string): Approval[] {
  return listFolder(statePath('remembered', folder))
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readRecord<Approval>(statePath('remembered', folder, name)) ?? []);
}

function approvalPath({ repository, id }: Approval): string {
  return statePath('remembered', shortHash(repository), `${id}.json`);
}

function identifyRepository(root: string): string {
  return realPath(findCheckout(root).git?.commonDir ?? root);
}
