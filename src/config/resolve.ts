import { flag, type SettingKind } from './kinds.ts';
import { readAssignments, type Assignment } from './sources.ts';
import { isSettingKey, SETTINGS, type Setting, type SettingKey, type Settings } from './table.ts';

export type ConfigProblem = Assignment & { readonly problem: 'unknown' | 'invalid' | 'looser' | 'user-only' };

export type Config = {
  readonly settings: Settings;
  /** What set each value that is not a default. */
  readonly origins: Partial<Record<SettingKey, Assignment>>;
  readonly problems: readonly ConfigProblem[];
};

/** Order: default, the user's file, team files, the local file, variables. Only a team file can loosen enforcement. */
export function readConfig(root: string | undefined, env: NodeJS.ProcessEnv = process.env): Config {
  const assignments = readAssignments(root, env);
  const problems: ConfigProblem[] = [];
  const origins: Partial<Record<SettingKey, Assignment>> = {};
  const settings: Record<string, unknown> = {};
  for (const key of Object.keys(SETTINGS) as SettingKey[]) {
    const own = assignments.filter((assignment) => assignment.key === key || assignment.key === '*');
    const { value, origin } = resolveSetting(SETTINGS[key] as Setting<unknown>, own, problems);
    settings[key] = value;
    if (origin) origins[key] = origin;
  }

  for (const assignment of assignments.filter(({ key }) => !isSettingKey(key))) {
    const isOffSwitch = assignment.place === 'PAQAD_DISABLED';
    const disabled = isOffSwitch ? flag(false).parse(assignment.text) : undefined;
    if (disabled) [settings.paqad_enable, origins.paqad_enable] = [false, assignment];
    if (disabled === undefined)
      problems.push({ ...assignment, problem: assignment.fault || isOffSwitch ? 'invalid' : 'unknown' });
  }
  return { settings: settings as Settings, origins, problems };
}

type Resolved = { value: unknown; origin?: Assignment };

function resolveSetting(
  { kind, userOnly }: Setting<unknown>,
  own: readonly Assignment[],
  problems: ConfigProblem[],
): Resolved {
  const { enforcement } = kind;
  // The team's value is the floor, so it is settled before anything is measured against it.
  const isFloor = ({ layer }: Assignment): boolean => enforcement !== undefined && layer === 'team';
  let floor: Resolved = { value: kind.default };
  let resolved = floor;
  for (const assignment of [...own.filter(isFloor), ...own.filter((other) => !isFloor(other))]) {
    const report = (problem: ConfigProblem['problem']): unknown =>
      assignment.key === '*' || problems.push({ ...assignment, problem });
    const value = readValue(kind, assignment, () => report('invalid'));
    if (value === undefined) continue;
    if (userOnly && assignment.layer !== 'user') report('user-only');
    else if (isFloor(assignment)) resolved = floor = { value, origin: assignment };
    else if (enforcement && enforcement.rank(value) < enforcement.rank(floor.value)) report('looser');
    else resolved = { value, origin: assignment };
  }
  return resolved;
}

/** A bad value may have been meant as the strictest, so an enforcement setting takes that. */
function readValue(kind: SettingKind<unknown>, assignment: Assignment, onInvalid: () => unknown): unknown {
  if (!assignment.fault && assignment.text === '') return undefined;
  const value = assignment.fault ? undefined : kind.parse(assignment.text);
  if (value !== undefined) return value;
  onInvalid();
  return kind.enforcement?.strictest;
}
