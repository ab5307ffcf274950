import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { quoteWord } from '../../entry/paqad-command.ts';
import { pathInside, realPath } from '../../project/checkout.ts';
import { parseOptions } from '../../shell/options.ts';
import { isRehearsal } from '../commands/pattern.ts';
import type { Hit, Loss, Scene } from '../scene.ts';
import { isDisposableByName, isMachineCache, isPrecious, SYSTEM_FOLDER } from './kinds.ts';
import { judgePaths } from './paths.ts';
import { listFeeders } from './piped.ts';

export const TOOL_RULES = {
  shred: { rule: 'files.shred', reason: 'Shreds files' },
  sync: {
    rule: 'files.sync-delete',
    reason: 'Deletes whatever the destination has and the source lacks',
    safer: 'Show the user a run with --dry-run first.',
  },
  remote: {
    rule: 'files.delete-remote',
    reason: 'Deletes files on another host or in a container, where they cannot be checked',
  },
  permissions: {
    rule: 'files.permissions',
    reason: 'Changes the owner or permissions of a whole system or home folder',
  },
} as const satisfies Record<string, Hit>;

const RSYNC_VALUED =
  '-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --chmod --chown --port --backup-dir --rsync-path';

/** Programs whose danger does not show in their effects on local files. */
export async function judgeFileTools(scene: Scene): Promise<Hit[]> {
  const { program, args, remote } = scene.invocation;
  const hit = (rule: Hit, loss: Loss | undefined): Hit[] => (loss ? [{ ...rule, ...loss }] : []);
  if (isRehearsal(args)) return [];
  if (/^(?:shred|srm)$/.test(program))
    return hit(
      TOOL_RULES.shred,
      await judgeNamed(scene, parseOptions(args, { valued: '-n -s --iterations --size' }).operands, 'Shreds'),
    );

  if (program === 'patch') return judgeReversal(scene);
  if (program === 'rsync') return hit(TOOL_RULES.sync, await judgeSync(scene));
  if (/^(?:chmod|chown|chgrp)$/.test(program)) return hit(TOOL_RULES.permissions, judgePermissions(scene));
  return remote ? hit(TOOL_RULES.remote, judgeRemoteDelete(scene)) : [];
}

async function judgeNamed(scene: Scene, names: readonly string[], verb: string): Promise<Loss | undefined> {
  const { cwd, args, dynamicArgs = [] } = scene.invocation;
  if (cwd === undefined || dynamicArgs.some((index) => names.includes(args[index] ?? '')))
    return { reason: `${verb} files that cannot be checked`, details: names };
  return judgePaths(
    scene,
    names.map((name) => realPath(resolve(cwd, name))),
    { verb },
  );
}

/** `git diff | patch -R` is a checkout by another name. */
async function judgeReversal(scene: Scene): Promise<Hit[]> {
  const [feeder] = listFeeders(scene, scene.invocation);
  if (
    feeder?.program !== 'git' ||
    feeder.args[0] !== 'diff' ||
    !parseOptions(scene.invocation.args).has('-R --reverse')
  )
    return [];
  const { afterDashes = [':/'] } = parseOptions(feeder.args);
  return scene.judgeNested(`git checkout -- ${afterDashes.map(quoteWord).join(' ')}`, feeder.cwd);
}

async function judgeSync(scene: Scene): Promise<Loss | undefined> {
  const { options, operands, has } = parseOptions(scene.invocation.args, { valued: RSYNC_VALUED });
  const destination = operands.at(-1) ?? '';
  if (
    !options.some(({ name }) => name.startsWith('--del') && name !== '--delay-updates') ||
    has('-n --list-only') ||
    operands.length < 2
  )
    return undefined;
  if (/^[^/]+:/.test(destination)) return { reason: TOOL_RULES.sync.reason, details: [destination] };
  const folders = operands
    .slice(0, -1)
    .map((source) => (/\/\.?$|^\.$/.test(source) ? destination : join(destination, basename(source))));
  return judgeNamed(scene, folders, 'Can delete');
}

function judgePermissions({ invocation: { args, cwd } }: Scene): Loss | undefined {
  const { has, operands } = parseOptions(args);
  const paths = operands.flatMap((word) =>
    cwd !== undefined || word.startsWith('/') ? resolve(cwd ?? '/', word) : [],
  );
  const isOpened = operands.some((word) => /^(?:0?777|0?666|0{3,4})$/.test(word));
  const isWide = (path: string): boolean => SYSTEM_FOLDER.test(path) || pathInside(path, homedir()) !== undefined;
  const details = paths.filter(
    (path) => (has('-R --recursive') && isWide(path)) || (isOpened && /^\/$|^\/etc(?:\/|$)|\/\.ssh$/.test(path)),
  );
  return details.length > 0 ? { reason: TOOL_RULES.permissions.reason, details } : undefined;
}

function judgeRemoteDelete({ invocation: { program, args } }: Scene): Loss | undefined {
  const { has, operands } = parseOptions(args);
  const isBulk = (path: string): boolean => has('-r -R --recursive') || path.includes('*') || isPrecious(path);
  const targets =
    program === 'rm' ? operands.filter(isBulk) : program === 'find' && args.includes('-delete') ? args.slice(0, 1) : [];
  const isScratch = (path: string): boolean =>
    (isDisposableByName(path) && !/^\/[^/]+\/?$/.test(path)) ||
    isMachineCache(path, undefined) ||
    /(?:^|\/)tmp\/(?!.*\.\.)./.test(path);
  const details = targets.filter((path) => !isScratch(path));
  return details.length > 0 ? { reason: TOOL_RULES.remote.reason, details } : undefined;
}
