import { ANY_KEY, type Assignment } from './parse.ts';
import { readAssignments } from './sources.ts';
import { isSettingKey, SETTINGS, type Setting, type SettingKey, type Settings } from './table.ts';

export type ConfigProblem = Assignment & {
  readonly problem: 'unknown' | 'invalid' | 'looser' | 'user-only' | 'leftover';
  /** For a looser value, the team's line that it falls short of. */
  readonly floor?: Assignment;
};

export type Config = {
  readonly settings: Settings;
  /** What set each value that is not a default. */
  readonly origins: Partial<Record<SettingKey, Assignment>>;
  readonly problems: readonly ConfigProblem[];
};

type Resolved = { value: unknown; origin?: Assignment };

/** Order: default, the user's file, team files, the local file, variables. Only a team file can loosen enforcement. */
export function readConfig(root: string | undefined, env: NodeJS.ProcessEnv = process.env): Config {
  const leftovers: string[] = [];
  const assignments = translateAliases(readAssignments(root, env, leftovers));
  const problems: ConfigProblem[] = [
    ...leftovers.map((place) => ({ layer: 'team', place, key: '', text: '', problem: 'leftover' }) as const),
    ...assignments
      .filter(({ key }) => !isSettingKey(key))
      .map((assignment) => ({ ...assignment, problem: assignment.fault ? 'invalid' : 'unknown' }) as const),
  ];
  const origins: Partial<Record<SettingKey, Assignment>> = {};
  const settings: Record<string, unknown> = {};
  for (const key of Object.keys(SETTINGS) as SettingKey[]) {
    const own = assignments.filter((assignment) => assignment.key === key || assignment.key === ANY_KEY);
    const { value, origin } = resolveSetting(SETTINGS[key] as Setting<unknown>, own, problems);
    settings[key] = value;
    if (origin) origins[key] = origin;
  }
  return { settings: settings as Settings, origins, problems };
}

/** Two names stand for the opposite of a setting, and only when they are true. `PAQAD_DISABLED` beats everything. */
function translateAliases(assignments: readonly Assignment[]): Assignment[] {
  const isOffSwitch = ({ place }: Assignment): boolean => place === 'PAQAD_DISABLED';
  return [...assignments.filter((other) => !isOffSwitch(other)), ...assignments.filter(isOffSwitch)].flatMap(
    (given) => {
      const key = isOffSwitch(given) ? 'paqad_enable' : given.key === 'skip_version_check' ? 'auto_update' : undefined;
      if (key === undefined) return [given];
      const isTrue = SETTINGS[key].kind.parse(given.text);
      return isTrue === false ? [] : [{ ...given, key, text: isTrue ? 'false' : given.text }];
    },
  );
}

function resolveSetting(
  { kind, userOnly }: Setting<unknown>,
  own: readonly Assignment[],
  problems: ConfigProblem[],
): Resolved {
  let floor: Resolved = { value: kind.default };
  if (own.length === 0) return floor;
  // The team's value is the floor, so it is settled before anything is measured against it.
  const isFloor = ({ layer }: Assignment): boolean => kind.rank !== undefined && layer === 'team';
  let resolved = floor;
  for (const assignment of [...own.filter(isFloor), ...own.filter((other) => !isFloor(other))]) {
    const report = (problem: ConfigProblem['problem']): unknown =>
      assignment.key === ANY_KEY || problems.push({ ...assignment, problem, floor: floor.origin });
    if (!assignment.fault && assignment.text === '') continue;
    if (userOnly && assignment.layer !== 'user') {
      report('user-only');
      continue;
    }
    const parsed = assignment.fault ? undefined : kind.parse(assignment.text);
    if (parsed === undefined) report('invalid');
    const value = parsed ?? kind.safest;
    if (value === undefined) continue;
    if (isFloor(assignment)) resolved = floor = { value, origin: assignment };
    else if (kind.rank && kind.rank(value) < kind.rank(floor.value)) report('looser');
    else resolved = { value, origin: assignment };
  }
  return resolved;
}
