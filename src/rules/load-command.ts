import { resolve } from 'node:path';
import { findCheckout, pathInside, realPath } from '../project/checkout.ts';
import { statIfExists } from '../state/files.ts';
import { formatRules } from './format-rules.ts';
import type { LoadRequest } from './parts.ts';
import { RULES_FOLDER } from './rule.ts';

export type LoadOptions = Omit<LoadRequest, 'paths'> & { readonly projectRoot?: string };

/** What `paqad rules load` prints. It records nothing: the hook sees what reached the agent. */
export function describeRules(cwd: string, given: readonly string[], { projectRoot, ...options }: LoadOptions): string {
  const start = resolve(cwd, projectRoot ?? '.');
  if (!statIfExists(start)?.isDirectory()) throw new Error(`--project-root must be a folder, and ${start} is not.`);
  const { root } = findCheckout(start);
  const paths = given.map((word) => {
    const path = realPath(resolve(start, word));
    const inside = pathInside(root, path);
    if (inside === undefined) throw new Error(`${word} is outside ${root}. Name its project with --project-root.`);
    return statIfExists(path)?.isDirectory() ? `${inside}/` : inside;
  });
  const text = formatRules(root, paths, options);
  if (text) return text;
  if ((options.part ?? 1) > 1) return `These rules have no part ${options.part}.`;
  return `No rule in ${RULES_FOLDER} ${given.length > 0 ? `covers ${given.join(', ')}` : 'is always on'}.`;
}
