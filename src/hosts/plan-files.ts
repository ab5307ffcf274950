import { dirname } from 'node:path';
import { homeFolder } from '../state/paths.ts';
import { joinPath } from '../state/join-path.ts';

/** Claude Code and Gemini CLI write a plan as a file of their own before they show it. */
export function isHostPlanFile(path: string): boolean {
  const claudePlans = joinPath(process.env.CLAUDE_CONFIG_DIR || joinPath(homeFolder(), '.claude'), 'plans');
  return path.endsWith('.md') && [claudePlans, process.env.GEMINI_PLANS_DIR].includes(dirname(path));
}
