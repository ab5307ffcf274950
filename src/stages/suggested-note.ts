/** Starts each note that a refusal prints, so that a reader can tell it from an agent's own thinking. */
export const SUGGESTED_NOTE = 'Worded by paqad:';
