import { hasLoaded } from '../entry/loaded.ts';
import { findPaqadRuns } from '../entry/paqad-command.ts';
import { groupGuardedWrites, type WriteTarget } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext, HookContext } from '../hook/context.ts';
import type { Gate, HookPart } from '../hook/part.ts';
import { realPath } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import { listSourceWrites } from '../stages/source-writes.ts';
import { statIfExists } from '../state/files.ts';
import { findUnloaded, forgetLoaded, forgetWithFramework, readLoaded, type Reader } from './loaded.ts';
import { readRuleIndex } from './rule-index.ts';
import { RULES_FOLDER, SCRIPT_MAP } from './rule.ts';

export const rulesPart: HookPart = { observe, gates: [forSourceWrites(checkLoaded), forSourceWrites(checkScripts)] };

type SourceGate = (context: CallContext, project: Project, targets: readonly WriteTarget[]) => Promise<Outcome[]>;

async function observe(context: HookContext): Promise<void> {
  const { event, facts } = context;
  if (event.kind === 'session-start' || event.kind === 'compact') forgetLoaded(readerOf(context));
  if (event.kind === 'before-tool' && context.project.onboarded) forgetWithFramework(readerOf(context));
  if (event.kind !== 'after-tool' || !event.output) return;
  const loads = findPaqadRuns(facts?.shell).filter(({ args }) => args[0] === 'load' || args[0] === 'rules');
  const files = [event.call, ...(facts?.shell?.effects ?? [])].flatMap((each) =>
    each.kind === 'read' && each.path.replaceAll('\\', '/').includes(`/${RULES_FOLDER}/`) ? [each.path] : [],
  );
  if (loads.length === 0 && files.length === 0) return;
  const { creditShownRules } = await import('./credit-shown.ts');
  creditShownRules({ ...context, event }, readerOf(context), { loads, files });
}

async function checkLoaded(
  context: CallContext,
  project: Project,
  targets: readonly WriteTarget[],
): Promise<Outcome[]> {
  const { root } = project;
  const rules = await readRuleIndex(root);
  if (rules.length === 0) return [];
  const reader = readerOf(context);
  const loaded = readLoaded(reader);
  if (findUnloaded(rules, listPaths(targets), loaded.keys).length === 0) return [];
  const paths = listPaths(await (await import('../gates/ignored-writes.ts')).dropIgnored(project, targets));
  const unloaded = findUnloaded(rules, paths, loaded.keys);
  if (unloaded.length === 0) return [];
  const { refuseUnloaded } = await import('./refuse-unloaded.ts');
  const followsLoad = !hasLoaded(reader.sessionKey, reader.subagentId);
  const isBelowRoot = root === context.project.root && realPath(context.event.cwd) !== root;
  return [refuseUnloaded({ root, rules, unloaded, paths, loaded, followsLoad, isBelowRoot })];
}

async function checkScripts(
  { facts }: CallContext,
  project: Project,
  targets: readonly WriteTarget[],
): Promise<Outcome[]> {
  if (project.settings.rule_compliance !== 'strict' || !statIfExists(`${project.root}/${SCRIPT_MAP}`)) return [];
  return (await import('./scripts/strict-gate.ts')).judgeProposal(project, facts, targets);
}

function forSourceWrites(gate: SourceGate): Gate {
  return async (context) => {
    const outcomes: Outcome[] = [];
    const writes = listSourceWrites(context.facts);
    for (const [project, targets] of groupGuardedWrites(writes))
      outcomes.push(...(await gate(context, project, targets)));
    return outcomes;
  };
}

function listPaths(targets: readonly WriteTarget[]): string[] {
  return targets.map(({ relative }) => relative);
}

function readerOf({ session, event }: HookContext): Reader {
  return { sessionKey: session.key, subagentId: event.subagent?.id };
}
