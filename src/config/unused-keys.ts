/** Settings and variables of paqad-ai that nothing here reads. They are no typos, so they get no nearest match. */
const UNUSED_KEYS: ReadonlySet<string> = new Set([
  'agent_entry_mode',
  'bundle_completeness',
  'design_research',
  'enterprise',
  'entry_file',
  'evidence_existence_gate',
  'existing_surface_tokens',
  'feature_report',
  'framework_home',
  'lean_rules',
  'market_research',
  'metrics_enabled',
  'minimum_version',
  'project_root',
  'research_depth',
  'site_map',
  'spec_only_mode',
  'team_agents',
]);

const UNUSED_FAMILIES = /^(?:analytics|decisions|decision_arm|duplication|enterprise|model|rag)_/;

export function isUnusedKey(key: string): boolean {
  return UNUSED_KEYS.has(key) || UNUSED_FAMILIES.test(key);
}
