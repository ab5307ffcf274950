import { basename, join } from 'node:path';
import { PROFILE_FILE } from '../../project/own-folder.ts';
import { wasChangeApproved } from '../../protection/approved-changes.ts';
import { readText } from '../../state/files.ts';
import { UnreadableRecordError } from '../../state/records.ts';
import { maskedExcerpt } from '../../text/mask-secrets.ts';
import { parseChecks, readChecks, type ProjectCheck } from '../../trust/profile.ts';
import type { InspectedChange } from '../inspection.ts';
import { describeFinding, type VerdictItem } from '../verdict.ts';
import { findAddedIgnores, mayHoldIgnores } from './ignore-comments.ts';
import { findChangedScripts, listStartedFiles, SCRIPT_FILE } from './scripts.ts';
import { findWeakenedTests, isTestFile } from './tests.ts';
import { findChangedSettings, holdsToolSettings } from './tool-settings.ts';
import type { FileTexts, Weakening } from './weakening.ts';

const LINE_LENGTH = 300;
const MAX_LINES = 50;

/** Looks for the plain ways to make a check pass without fixing anything. */
export async function inspectWeakening({ project: { root }, files, isCi }: InspectedChange): Promise<VerdictItem[]> {
  const commands = orNone(() => readChecks(root)).map(({ command }) => command);
  const started = listStartedFiles(commands, readText(join(root, 'package.json')));
  const isWanted = (path: string): boolean =>
    path === PROFILE_FILE ||
    started.includes(path) ||
    SCRIPT_FILE.test(basename(path)) ||
    [isTestFile, mayHoldIgnores, holdsToolSettings].some((test) => test(path));
  const texts: FileTexts[] = [];
  for (const file of files) {
    const { path, renamedFrom: oldPath = path } = file;
    if (isWanted(path) || isWanted(oldPath))
      texts.push({ path, oldPath, before: await file.readBefore(), after: await file.readAfter() });
  }

  const found = [
    ...findWeakenedTests(texts),
    ...findAddedIgnores(texts),
    ...texts.flatMap((file): Weakening[] => {
      const { path, before } = file;
      if (path === PROFILE_FILE) return !isCi && wasChangeApproved(root, path) ? [] : findDroppedChecks(file);
      const isRunner = started.includes(path) && before !== undefined && !isTestFile(path);
      const runner: Weakening[] = isRunner
        ? [{ status: 'inconclusive', path, what: 'a program that a check runs changed' }]
        : [];
      return [...runner, ...findChangedScripts(file, commands), ...findChangedSettings(file)];
    }),
  ];
  return (['fail', 'inconclusive', 'warn'] as const).flatMap((status) => {
    const own = found.filter((each) => each.status === status);
    const [first, ...rest] = own
      .slice(0, MAX_LINES)
      .map(({ path, what }) => maskedExcerpt(`${path}: ${what}`, LINE_LENGTH));
    if (first === undefined) return [];
    return describeFinding(
      'weakened checks',
      status,
      rest.length > 0 ? `${first} (and ${own.length - 1} more)` : first,
      {
        output: rest.length > 0 ? [first, ...rest].join('\n') : undefined,
        files: [...new Set(own.map(({ path }) => path))],
        fixable: status === 'fail' && own.some(({ path }) => path !== PROFILE_FILE),
      },
    );
  });
}

function findDroppedChecks({ path, before = '', after = '' }: FileTexts): Weakening[] {
  const describe = ({ command, paths }: ProjectCheck): string => JSON.stringify([command, paths]);
  const present = orNone(() => parseChecks(after)).map(describe);
  return orNone(() => parseChecks(before))
    .filter((check) => !present.includes(describe(check)))
    .map(({ name }) => ({ status: 'fail', path, what: `the "${name}" check is changed or removed` }));
}

/** A profile that cannot be read is reported with the checks. */
function orNone(read: () => ProjectCheck[]): ProjectCheck[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableRecordError) return [];
    throw error;
  }
}
