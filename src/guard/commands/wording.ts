import type { Hit } from '../scene.ts';
import type { Command } from './pattern.ts';

export const BY_WORDING: Hit = {
  rule: 'command.wording',
  reason: 'Is not a known program, and its own words say that it wipes data',
};

const STORE =
  '(?:db|databases?|schema|migrate|migrations?|tables?|collections?|keyspaces?|buckets?|clusters?|volumes?|snapshots?|backups?|topics?|streams?|pool|site|data|all)';
const WIPE = '(?:reset|drop|wipe|nuke|fresh|purge|truncate|destroy|erase)';
const OWNED =
  '(?:db|databases?|tables?|collections?|keyspaces?|buckets?|clusters?|volumes?|snapshots?|backups?|topics?|pool|servers?|instances?|projects?)';

const SAYS_WIPE = new RegExp(
  ` (?:${STORE} ?${WIPE}|${WIPE} ?${STORE}|${OWNED} delete|delete ${OWNED}|migrate refresh|factory reset|destroy|nuke) `,
);
/** Options that exist only to make someone think twice. */
const LAST_WARNING =
  /^--(?:yes-i-(?:really|know|am)|i-know-what|accept-data-loss|force-reset|erase$|drop-(?:all|database|tables))/;

/** No table can name every tool, but most name a wipe alike: `airflow db reset`, `yii migrate/fresh`, `./reset-db.sh`. */
export function judgeByWording({ program, args }: Command): Hit[] {
  // A subcommand comes first, and is neither a sentence nor a file.
  const end = args.findIndex((arg) => !/^[a-z][\w:-]*(?:\/[a-z-]+)?$/i.test(arg));
  const names = [program.replace(/\.\w+$/, ''), ...args.slice(0, end < 0 ? 4 : Math.min(end, 4))];
  const words = ` ${names
    .join(' ')
    .toLowerCase()
    .replaceAll(/[:/_-]/g, ' ')} `;
  const isHarmless = / (?:tests?|spec|cache|help|status|list|show|describe|get|check|plan) /.test(words);
  return (SAYS_WIPE.test(words) && !isHarmless) || args.some((arg) => LAST_WARNING.test(arg)) ? [BY_WORDING] : [];
}
