import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import { listCheckoutFiles } from '../secrets/list-files.ts';
import { statIfExists } from '../state/files.ts';
import { readIsOld } from './baseline.ts';
import type { Migration } from './migration.ts';
import { isMigration } from './paths.ts';
import { isReviewed } from './reviews.ts';
import { findRisks } from './risks.ts';

export type ChangedFile = { readonly path: string; readonly content: Buffer };

/** The new or changed migrations, committed or not. `named` adds files that git ignores. */
export async function listChangedMigrations(checkout: Checkout, named: readonly string[] = []): Promise<Migration[]> {
  return (await listChangedFiles(checkout, isMigration, named)).map(({ path, content }) => {
    const text = new TextDecoder(content[0] === 0xff ? 'utf-16le' : 'utf8').decode(content).replaceAll('\r\n', '\n');
    const digest = createHash('sha256').update(`${path}\0`).update(content).digest('hex');
    return { path, text, digest, risks: findRisks(path, text) };
  });
}

export async function listChangedFiles(
  checkout: Checkout,
  isWanted: (path: string) => boolean,
  named: readonly string[] = [],
): Promise<ChangedFile[]> {
  const paths = [...new Set([...(await listCheckoutFiles(checkout)), ...named])]
    .filter((path) => isWanted(path) && statIfExists(join(checkout.root, path))?.isFile())
    .sort();
  if (paths.length === 0) return [];
  const isOld = await readIsOld(checkout);
  return paths.flatMap((path) => {
    const content = readFileSync(join(checkout.root, path));
    return isOld(path, content) ? [] : { path, content };
  });
}

export function awaitsReview(project: Project, migration: Migration): boolean {
  const { require_db_review_for_migrations: always, escalate_risky_migrations: level } = project.settings;
  return (always || (level !== 'warn' && migration.risks.length > 0)) && !isReviewed(project, migration);
}

/** Its review then takes a waiver. */
export function isBlocked({ settings }: Project, { risks }: Migration): boolean {
  return settings.escalate_risky_migrations === 'block' && risks.length > 0;
}
