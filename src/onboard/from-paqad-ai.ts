import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { readAssignments, TEAM_FOLDER } from '../config/sources.ts';
import { ONBOARDING_MARKER } from '../project/checkout.ts';
import { readText } from '../state/files.ts';
import type { Recipe } from './file-plan.ts';

const POLICY_FILE = `${TEAM_FOLDER}/.config.policy`;

const WORKFLOW_FILE = 'docs/instructions/workflows/feature-development.yaml';
const MODES = ['off', 'warn', 'strict'];

export function isPaqadAiProject(root: string): boolean {
  return readText(join(root, ONBOARDING_MARKER))?.includes('paqad-ai') ?? false;
}

/** paqad-ai enforced the stricter of the team's setting and its workflow's. paqad reads only the setting. */
export function carryRuleCompliance(root: string): (Recipe & { readonly mode: string }) | undefined {
  if (!isPaqadAiProject(root)) return undefined;
  const team = readAssignments(root, {}).findLast(({ layer, key }) => layer === 'team' && key === 'rule_compliance');
  const mode = readWorkflowMode(root);
  if (MODES.indexOf(mode) <= Math.max(0, MODES.indexOf(team?.text.toLowerCase() || 'warn'))) return undefined;
  return {
    mode,
    // The last line to set a key wins.
    path: team?.place.replace(/:\d+$/, '') ?? POLICY_FILE,
    edit(text = '') {
      const lines = `${/(?:^|\n)$/.test(text) ? '' : '\n'}# Carried over from ${WORKFLOW_FILE}\nrule_compliance=${mode}\n`;
      return text + (text.includes('\r\n') ? lines.replaceAll('\n', '\r\n') : lines);
    },
  };
}

function readWorkflowMode(root: string): string {
  const workflow = parseDocument(readText(join(root, WORKFLOW_FILE)) ?? '');
  // A file that cannot be read never loosens a gate.
  if (workflow.errors.length > 0) return 'strict';
  const mode = workflow.getIn(['stages', 'checks', 'rule_compliance', 'mode']);
  return typeof mode === 'string' ? mode.toLowerCase() : 'off';
}
