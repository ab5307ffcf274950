import { maskCode } from '../code/mask.ts';
import { parseOptions } from '../../shell/options.ts';
import type { Hit, Scene } from '../scene.ts';
import { readInput } from './inputs.ts';

export const STORE_RULES = {
  redis: { rule: 'redis.flush', reason: 'Deletes keys from Redis in bulk' },
  mongo: { rule: 'mongo.drop', reason: 'Drops a collection or database, or changes every document in one' },
  other: { rule: 'store.wipe', reason: 'Deletes everything in a graph, a table or a cache' },
} as const satisfies Record<string, Hit>;

const REDIS_VALUED = '-h -p -a -n -u -s -r -i -d --user --pass --cacert --cert --key --pattern --cluster';
const MONGO_WIPE =
  /\.(?:dropDatabase\s*\(|drop\s*\(|(?:deleteMany|remove)\s*\(\s*(?:\{\s*\}\s*)?[,)]|updateMany\s*\(\s*\{\s*\})/;

/** Clients, and what a wipe looks like in their language. */
const WIPES: readonly (readonly [RegExp, RegExp])[] = [
  [/^cypher-shell$/, /^\s*(?:MATCH \(\w+\) (?:DETACH )?DELETE|DROP DATABASE)\b/im],
  [/^hbase$/, /(?:^|;)[ \t]*(?:drop|truncate)\w* ['"]/m],
  [/^(?:nc|ncat|netcat|telnet)$/, /^flush_?(?:all|db)\b/im],
];

/** Nothing when the program is none of those clients. */
export function judgeOtherStore(scene: Scene): Hit[] | undefined {
  const [, wipe] = WIPES.find(([client]) => client.test(scene.invocation.program)) ?? [];
  return (
    wipe && ([...scene.invocation.args, ...readInput(scene)].some((text) => wipe.test(text)) ? [STORE_RULES.other] : [])
  );
}

export function judgeRedis(scene: Scene): Hit[] {
  const { args, dynamic, via = [] } = scene.invocation;
  const { operands, has } = parseOptions(args, { valued: REDIS_VALUED });
  const [name = '', script = ''] = has('--cluster') ? operands.slice(1) : operands;
  const flushes = [name, ...readInput(scene)].some((text) => /^[ \t]*flush(?:all|db)\b/im.test(text));
  const deletesListed =
    /^(?:del|unlink)$/i.test(name) && (via.includes('xargs') || (dynamic && /keys|scan/i.test(script)));
  const scripted =
    /^eval$/i.test(name) &&
    (/flush(?:all|db)/i.test(script) || (/["']keys["']/i.test(script) && /["'](?:del|unlink)["']/i.test(script)));
  return flushes || deletesListed || scripted ? [STORE_RULES.redis] : [];
}

export function judgeMongo(code: string): Hit[] {
  return MONGO_WIPE.test(maskCode(code, '//')) ? [STORE_RULES.mongo] : [];
}
