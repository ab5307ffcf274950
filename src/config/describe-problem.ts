import { closest, distance } from 'fastest-levenshtein';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { ANY_KEY } from './parse.ts';
import type { ConfigProblem } from './resolve.ts';
import { TEAM_FOLDER, userConfigPath } from './sources.ts';
import { isSettingKey, SETTINGS, type Setting, type SettingKey } from './table.ts';
import { isUnusedKey } from './unused-keys.ts';

const QUOTE_LENGTH = 60;

/** The place, the cause, what paqad does meanwhile, and the fix. */
export function describeProblem(problem: ConfigProblem): string {
  return `${problem.place}: ${describeCause(problem)}`;
}

function describeCause(given: ConfigProblem): string {
  const { problem, key, text, fault, floor } = given;
  if (problem === 'leftover')
    return 'looks like a backup or a merge leftover, so it is not read. Delete it, or name it .config.NAME.';
  if (key === ANY_KEY) return `${fault}. Until that is fixed, every setting that it could hold is at its strictest.`;
  if (!isSettingKey(key)) return fault ? `${fault}, so it is ignored.` : describeUnknown(given);
  if (problem === 'user-only') return `${key} is ignored here. Only ${userConfigPath()} can set it.`;
  if (problem === 'invalid') return describeInvalid(key, given);
  const teamFile = floor?.place ?? `${TEAM_FOLDER}/.config.policy`;
  return `${key}=${text} is ignored, because only the team can loosen it. Change it in ${teamFile}.`;
}

function describeUnknown({ key, layer }: ConfigProblem): string {
  if (isUnusedKey(key)) return `${quote(key)} is a paqad-ai setting that paqad has no use for. You can remove it.`;
  const keys = Object.keys(SETTINGS);
  if (layer !== 'env') return `${quote(key)} is not a setting, so it is ignored. The nearest is ${closest(key, keys)}.`;
  const names = [...keys, 'disabled', 'socket'].map((name) => name.replace(/^paqad_/, ''));
  return `is not a setting, so it is ignored. The nearest is PAQAD_${closest(key, names).toUpperCase()}.`;
}

function describeInvalid(key: SettingKey, { text, fault }: ConfigProblem): string {
  const { expects, safest } = (SETTINGS[key] as Setting<boolean | number | string>).kind;
  const meanwhile = safest === undefined || safest === '' ? 'It is ignored.' : `It counts as ${key}=${safest}.`;
  if (fault) return `${fault}. ${meanwhile}`;
  const nearest = closest(text.toLowerCase(), expects.split(', '));
  const hint =
    distance(text.toLowerCase(), nearest) <= 3 && expects.includes(', ') ? ` The nearest is ${nearest}.` : '';
  return `${quote(text)} is not a value of ${key} (expected: ${expects}).${hint} ${meanwhile}`;
}

function quote(text: string): string {
  return JSON.stringify(maskedExcerpt(text, QUOTE_LENGTH));
}
