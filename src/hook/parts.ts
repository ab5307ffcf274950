import { approvalsPart } from '../approvals/hook-part.ts';
import { configPart } from '../config/hook-part.ts';
import { decisionsPart } from '../decisions/hook-part.ts';
import { entryPart } from '../entry/hook-part.ts';
import { readableGate } from '../gates/readable.ts';
import { stepGate } from '../gates/step.ts';
import { guardPart } from '../guard/hook-part.ts';
import { protectionPart } from '../protection/hook-part.ts';
import { rulesPart } from '../rules/hook-part.ts';
import { stagesPart } from '../stages/hook-part.ts';
import { snapshotsPart } from '../snapshots/hook-part.ts';
import { closingPart, verifyPart } from '../verify/hook-part.ts';
import { secretsPart } from '../secrets/hook-part.ts';
import { migrationsPart } from '../migrations/hook-part.ts';
import { messagesPart } from '../messages/hook-part.ts';
import { overlapPart } from '../overlap/hook-part.ts';
import { upkeepPart } from '../upkeep/hook-part.ts';
import type { HookPart } from './part.ts';

/** In the order in which they observe an event, and in which a refusal lists their conditions. */
export const HOOK_PARTS: readonly HookPart[] = [
  { gates: [readableGate, stepGate] },
  upkeepPart,
  configPart,
  entryPart,
  closingPart,
  stagesPart,
  rulesPart,
  decisionsPart,
  protectionPart,
  guardPart,
  secretsPart,
  migrationsPart,
  overlapPart,
  approvalsPart,
  snapshotsPart,
  verifyPart,
  messagesPart,
];
