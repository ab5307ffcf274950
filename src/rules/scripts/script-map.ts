import { join, posix } from 'node:path';
import * as v from 'valibot';
import { parse } from 'yaml';
import { readText } from '../../state/files.ts';
import { SCRIPT_MAP } from '../rule.ts';

export const KindSchema = v.picklist(['deterministic', 'heuristic']);

const ScriptSchema = v.object({
  path: v.string(),
  kind: KindSchema,
  runtime: v.optional(v.literal('node')),
  scope: v.optional(v.picklist(['changed-files', 'whole-tree', 'git-diff', 'git-history']), 'changed-files'),
});
const RuleSchema = v.object({ id: v.string(), scripts: v.nullish(v.array(ScriptSchema), []) });
const MapSchema = v.object({
  schema_version: v.optional(v.literal(1)),
  rules: v.nullable(v.array(RuleSchema), []),
});

export type RuleScript = v.InferOutput<typeof ScriptSchema> & { readonly ruleId: string };

/** The scripts that the project's map lists, in its order. Throws on a map that cannot be read. */
export function readScriptMap(root: string): RuleScript[] {
  const content: unknown = parse(readText(join(root, SCRIPT_MAP)) ?? '', { logLevel: 'error' });
  return checkShape(MapSchema, content ?? { rules: [] }).rules.flatMap(({ id, scripts }) =>
    scripts.map((script) => ({ ...script, ruleId: id, path: posix.normalize(script.path.replaceAll('\\', '/')) })),
  );
}

/** Throws an error that names the first field at fault. */
export function checkShape<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error([v.getDotPath(issue), issue.message].filter(Boolean).join(': '));
}
