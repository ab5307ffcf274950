import type { LedgerRow } from './ledger.ts';

const UNIT_MS: Readonly<Record<string, number>> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export type LedgerFilter = {
  /** `decision` also stands for `decision-opened` and the like. */
  readonly type?: readonly string[];
  readonly host?: string;
  /** Any part of a session's key. */
  readonly session?: string;
  readonly change?: string;
  readonly since?: string;
};

export function filterLedger(
  rows: readonly LedgerRow[],
  { type, host, session, change, since }: LedgerFilter,
): LedgerRow[] {
  const from = since === undefined ? 0 : parseSince(since);
  return rows.filter(
    (row) =>
      Date.parse(row.at) >= from &&
      (!type || type.some((wanted) => row.type === wanted || row.type.startsWith(`${wanted}-`))) &&
      (host === undefined || row.host?.startsWith(host)) &&
      (session === undefined || row.session?.includes(session)) &&
      (change === undefined || row.change === change),
  );
}

function parseSince(text: string): number {
  const [, count, unit = ''] = /^(\d+)([mhdw])$/.exec(text) ?? [];
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Date.now() - Number(count) * (UNIT_MS[unit] ?? NaN);
  if (Number.isNaN(time))
    throw new Error(`--since needs a date such as 2027-01-31, or an age such as 30m, 2h or 7d, not "${text}".`);
  return time;
}
