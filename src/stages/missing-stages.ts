import type { Settings } from '../config/table.ts';
import { hasBegunDevelopment, type Change } from './change.ts';
import { STAGES, type Lane, type Stage } from './stage.ts';

export type StageSettings = Pick<Settings, 'stages_mode' | 'full_lane_default' | 'block_on_stale_docs'>;

/** The stages that a change still needs before it is merged, in order. */
export function listMissingStages(change: Change, settings: StageSettings): Stage[] {
  return listRequiredStages(change, settings).filter((stage) =>
    stage === 'development' ? !hasBegunDevelopment(change) : !change.stages[stage].recorded,
  );
}

function listRequiredStages(change: Change, settings: StageSettings): Stage[] {
  if (settings.stages_mode === 'off') return [];
  if (chooseLane(change, settings) === 'fast') return ['planning', 'checks'];
  return STAGES.filter((stage) => stage !== 'documentation_sync' || settings.block_on_stale_docs);
}

export function chooseLane({ lane }: Change, settings: Pick<Settings, 'full_lane_default'>): Lane {
  return settings.full_lane_default ? 'full' : lane;
}

/** What the agent should turn to now. The fast lane does not require development, but it still comes before checks. */
export function findNextStage(change: Change, settings: StageSettings): Stage | undefined {
  const [next] = listMissingStages(change, settings);
  return next === 'checks' && !hasBegunDevelopment(change) ? 'development' : next;
}
