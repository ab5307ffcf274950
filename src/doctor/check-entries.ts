import { ADAPTERS } from '../hosts/adapters.ts';
import type { HostId } from '../hosts/event.ts';
import { HOOK_SETTINGS, type HookTable } from '../setup/hook-table.ts';
import { fail, pass, warn, type Check } from './check.ts';
import type { HookFile } from './hook-files.ts';

/** Whether a host's files hold each of paqad's hooks once, in a form that works. */
export function checkEntries(host: HostId, files: readonly HookFile[], table: HookTable): Check[] {
  const { title } = HOOK_SETTINGS[host];
  const name = `${title} hooks`;
  const findings = files.flatMap((file) => {
    const { path, level, fault, entries } = file;
    if (fault)
      return [
        fail(name, `${title} gets no hooks from ${path}: ${fault}`, 'Correct the file, then run `paqad doctor` again.'),
      ];
    const fix = level === 'user' ? `Run \`paqad install --providers ${host}\`.` : 'Run `paqad update`.';
    const missing = [...table.keys()].filter(
      (event) => !entries.some((entry) => entry.event === event && entry.seesEveryTool),
    );
    const hurried = entries.filter(
      ({ event, timeout = 0, options }) =>
        !options.includes('--deadline-secs') && timeout < Number(table.get(event)?.timeout),
    );
    const doubled = entries.filter(({ event }, index) => entries.findIndex((other) => other.event === event) < index);
    return [
      // A project's hooks add nothing to the user's, which alone run in every subfolder and worktree.
      level === 'user' && missing.length > 0 && fail(name, describeMissing(file, files, missing), fix),
      hurried.length > 0 &&
        fail(
          name,
          `The timeout of ${listEvents(hurried)} in ${path} is too short. A call that outlasts it runs unchecked.`,
          fix,
        ),
      doubled.length > 0 && fail(name, `Duplicate hooks for ${listEvents(doubled)} in ${path}.`, fix),
      JSON.stringify(file.settings.hooks ?? {}).includes('.paqad-ai/current/hooks/') &&
        warn(name, `${path} still has paqad-ai's hooks, which gate the same edits.`, 'Run `paqad onboard`.'),
    ].filter((finding) => finding !== false);
  });
  const holders = files.filter(({ entries }) => entries.length > 0);
  findings.push(...checkLevels(host, holders));
  return findings.length > 0
    ? findings
    : [pass(name, `${table.size} events, in ${holders.map(({ path }) => path).join(' and ')}`)];
}

function describeMissing({ path, entries }: HookFile, files: readonly HookFile[], missing: readonly string[]): string {
  if (entries.length > 0) return `${path} has no paqad hook, or one for some tools only, on ${missing.join(', ')}.`;
  const hasProjectHooks = files.some((file) => file.entries.length > 0);
  return `${path} has no paqad hooks, so ${hasProjectHooks ? 'sessions in subfolders and worktrees may be' : 'every session is'} unguarded.`;
}

/** Two entries are harmless where the host runs one of them, or where the hook can tell them apart by `--project`. */
function checkLevels(host: HostId, files: readonly HookFile[]): Check[] {
  const { title } = HOOK_SETTINGS[host];
  const { runsDuplicates } = ADAPTERS[host];
  return files.flatMap((file, index) =>
    files.slice(0, index).flatMap((earlier) => {
      const twice = file.entries.filter(({ event, options, command, name }) =>
        earlier.entries.some(
          (other) =>
            other.event === event &&
            (runsDuplicates
              ? other.options.includes('--project') === options.includes('--project')
              : other.command !== command || other.name !== name),
        ),
      );
      if (twice.length === 0) return [];
      const detail = `Duplicate hooks in ${earlier.path} and ${file.path}: ${listEvents(twice)} would be handled twice.`;
      return [
        fail(
          `${title} hooks`,
          detail,
          `Run \`paqad update\` and give both entries the same options, or remove paqad's entries from ${file.path}.`,
        ),
      ];
    }),
  );
}

function listEvents(entries: readonly { event: string }[]): string {
  return [...new Set(entries.map(({ event }) => event))].join(', ');
}
