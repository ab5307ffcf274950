import { ceiling, choice, count, enforcedFlag, flag, packageName, scale, type SettingKind } from './kinds.ts';

export type Setting<Value> = {
  readonly kind: SettingKind<Value>;
  /** The part of paqad that reads it. */
  readonly reader: string;
  readonly about: string;
  /** Read from the user's own file alone, so that no repository can set it. */
  readonly userOnly?: boolean;
};

const MODES = ['off', 'warn', 'strict'] as const;
const ESCALATIONS = ['warn', 'require_approval', 'block'] as const;

/** Parsing, defaults, `paqad config effective` and the manual all come from this table. */
export const SETTINGS = {
  paqad_enable: { kind: flag(true, true), reader: 'every hook', about: 'When false, no hook blocks anything' },
  stages_mode: {
    kind: scale(MODES, 'strict'),
    reader: 'stage gate',
    about: 'What a source edit meets before planning and specification are recorded',
  },
  full_lane_default: { kind: enforcedFlag(false), reader: 'stage gate', about: 'Every change takes the full lane' },
  rule_compliance: {
    kind: scale(MODES, 'warn'),
    reader: 'scripted rules',
    about: 'Strict judges each edit before it lands; warn reports at the end of the turn',
  },
  waivers: {
    kind: enforcedFlag(true, false),
    reader: 'waivers',
    about: 'Whether a person can waive a refusal or a verdict',
  },
  gemini_mode: {
    kind: scale(['record', 'enforce'], 'enforce'),
    reader: 'Gemini CLI hooks',
    about: 'With record, Gemini CLI is never stopped or spoken to, and evidence is only written',
  },
  require_adversarial_review: {
    kind: enforcedFlag(true),
    reader: 'verdict',
    about: 'A recorded review that reports a blocker fails the verdict',
  },
  block_on_stale_docs: {
    kind: enforcedFlag(true),
    reader: 'verdict',
    about: 'The full lane needs its documentation stage',
  },
  escalate_destructive_operations: {
    kind: scale(ESCALATIONS, 'block'),
    reader: 'shell guard',
    about: 'What a command that would lose work or data meets',
  },
  escalate_db_row_threshold: {
    kind: ceiling(10_000),
    reader: 'shell guard',
    about: 'An UPDATE or DELETE with a LIMIT above this is destructive',
  },
  escalate_security_findings: {
    kind: scale(ESCALATIONS, 'block'),
    reader: 'secret gate, verdict',
    about: "What a secret in a commit or a turn's diff, or a review's security finding, meets",
  },
  require_db_review_for_migrations: {
    kind: enforcedFlag(true),
    reader: 'migration gate, verdict',
    about: "A new or changed migration needs a person's review",
  },
  escalate_risky_migrations: {
    kind: scale(ESCALATIONS, 'warn'),
    reader: 'migration gate, verdict',
    about: 'What a migration with risky statements meets',
  },
  verify_wait_secs: {
    kind: count(120),
    reader: 'verdict',
    about: 'How long a turn waits for its checks; slower ones finish in the background',
  },
  check_timeout_secs: { kind: count(900, 1), reader: 'checks', about: 'How long one check may run' },
  check_concurrency: {
    kind: count(2, 1),
    reader: 'checks',
    about: 'How many runs of checks share this machine at once',
    userOnly: true,
  },
  ai_attribution: {
    kind: choice(['keep', 'strip'], 'strip'),
    reader: 'onboard, join, update',
    about: "Whether commits and pull requests lose the agent's co-author line",
  },
  auto_update: {
    kind: flag(true, false),
    reader: 'session start',
    about: 'Refresh git-ignored managed files after an upgrade, and look up update_package, in the background',
  },
  update_package: {
    kind: packageName(),
    reader: 'update',
    about: 'The package from which newer releases are installed. Without it, none is',
    userOnly: true,
  },
  version_check_interval_hours: {
    kind: count(12),
    reader: 'session start',
    about: 'How often update_package is looked up',
  },
  guard_everywhere: {
    kind: flag(false, true),
    reader: 'shell guard',
    about: 'Guard destructive commands in projects that are not onboarded',
    userOnly: true,
  },
  notify_bell: { kind: flag(true), reader: 'dashboard', about: 'Ring when something starts waiting' },
  notify_title: { kind: flag(true), reader: 'dashboard', about: "Keep the waiting count in the terminal's title" },
  notify_desktop: {
    kind: flag(true),
    reader: 'dashboard',
    about: 'Send a desktop notification when something starts waiting',
  },
  history_days: { kind: count(30, 1), reader: 'pruning', about: 'How long the journal is kept', userOnly: true },
  snapshot_days: { kind: count(7, 1), reader: 'pruning', about: 'How long snapshots are kept', userOnly: true },
  snapshot_max_mb: {
    kind: count(1000, 1),
    reader: 'pruning',
    about: "The most room that one checkout's snapshots may take",
    userOnly: true,
  },
} satisfies Record<string, Setting<boolean> | Setting<number> | Setting<string>>;

export type SettingKey = keyof typeof SETTINGS;
export type Settings = { readonly [Key in SettingKey]: (typeof SETTINGS)[Key]['kind']['default'] };

export function isSettingKey(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key);
}
