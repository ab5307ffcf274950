import { launcherPath, VERSION } from '../setup/self.ts';
import { statIfExists } from '../state/files.ts';
import { readRows } from '../state/json-lines.ts';
import { statePath } from '../state/paths.ts';
import { plural } from '../text/format.ts';
import { readInstalledVersion } from '../update/installed-version.ts';
import { listJobFailures } from '../upkeep/job-failures.ts';
import { DAY_MS } from '../upkeep/stamp.ts';
import { fail, pass, warn, type Check } from './check.ts';

export function checkInstall(): Check {
  const installed = readInstalledVersion();
  if (installed === undefined || !statIfExists(launcherPath()))
    return fail('Install', `The copy of paqad that hooks run is missing from ${statePath()}.`, 'Run `paqad install`.');
  if (installed !== VERSION)
    return fail(
      'Install',
      `Version skew: hooks run paqad ${installed}, and this command is ${VERSION}.`,
      'Run `paqad update` with the newer one.',
    );
  return pass('Install', `paqad ${VERSION}, started by ${launcherPath()}`);
}

export function checkRecentFaults(): Check[] {
  const log = statePath('errors.jsonl');
  let faults = 0;
  readRows<{ at: number }>(log, 0, ({ at }) => (faults += Number(Date.now() - at < DAY_MS)));
  return [
    ...(faults > 0
      ? [
          warn(
            'Recent faults',
            `${plural(faults, 'hook run')} failed in the last day, and let work go on unchecked.`,
            `See ${log}.`,
          ),
        ]
      : []),
    ...listJobFailures().map(({ job, at, message }) =>
      warn('Recent faults', `The ${job} of ${at} failed: ${message}`, `Run \`paqad ${job}\`.`),
    ),
  ];
}
