export const STAGES = ['planning', 'specification', 'development', 'review', 'checks', 'documentation_sync'] as const;
export type Stage = (typeof STAGES)[number];

export const LANES = ['fast', 'full'] as const;
export type Lane = (typeof LANES)[number];

/** Past either, a change leaves the fast lane. */
export const FAST_LANE = { files: 3, lines: 50 } as const;

export type ChangeSize = { readonly files: readonly string[]; readonly lines: number };

/** Reads a name as commands, markers and helpers spell it. */
export function parseStage(name: string): Stage | undefined {
  return STAGES.find((stage) => stage === name.toLowerCase().replaceAll('-', '_'));
}

export function needsContent(stage: Stage): boolean {
  return stage === 'planning' || stage === 'specification' || stage === 'review';
}

export function addSizes(first: ChangeSize, second: ChangeSize): ChangeSize {
  return { files: [...new Set([...first.files, ...second.files])], lines: first.lines + second.lines };
}

export function fitsFastLane({ files, lines }: ChangeSize): boolean {
  return files.length <= FAST_LANE.files && lines <= FAST_LANE.lines;
}
