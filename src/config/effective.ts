import type { Project } from '../project/project.ts';
import { listProblems } from './list-problems.ts';
import type { Assignment } from './parse.ts';
import { SETTINGS, type SettingKey } from './table.ts';

/** paqad-ai's keys, and `source` for the file and line. */
export type Knob = Readonly<Record<'key' | 'value' | 'surface' | 'source' | 'consumed_by', string>>;

export type EffectiveConfig = { readonly knobs: readonly Knob[]; readonly problems: readonly string[] };

export function listEffective(project: Project): EffectiveConfig {
  const { settings, origins, problems } = project;
  const knobs = (Object.keys(SETTINGS) as SettingKey[]).map((key) => {
    const mark = problems.some((other) => other.key === key && other.problem === 'looser') ? ' → floored' : '';
    return {
      key,
      value: String(settings[key]),
      surface: nameSurface(origins[key]) + mark,
      source: origins[key]?.place ?? 'default',
      consumed_by: SETTINGS[key].reader,
    };
  });
  return { knobs, problems: listProblems(project).map(({ message }) => message) };
}

function nameSurface(origin: Assignment | undefined): string {
  if (!origin) return 'default';
  return {
    user: 'user ~/.config/paqad/config',
    team: 'team configs/.config.*',
    local: 'local .paqad/.config',
    env: `env:${origin.place}`,
  }[origin.layer];
}
