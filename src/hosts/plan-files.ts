import { dirname, join } from 'node:path';
import { homeFolder } from '../state/paths.ts';

/** Claude Code and Gemini CLI write a plan as a file of their own before they show it. */
export function isHostPlanFile(path: string): boolean {
  const claudePlans = join(process.env.CLAUDE_CONFIG_DIR || join(homeFolder(), '.claude'), 'plans');
  return path.endsWith('.md') && [claudePlans, process.env.GEMINI_PLANS_DIR].includes(dirname(path));
}
