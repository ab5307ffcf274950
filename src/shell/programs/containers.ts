import { isListed } from '../options.ts';
import type { Value } from '../value.ts';
import { applyRule } from './apply-rule.ts';
import { parseValues, type ProgramTable, type Run } from './program.ts';

export const CONTAINERS: ProgramTable = {
  'docker podman nerdctl docker-compose podman-compose': runDocker,
  'kubectl oc': runKubectl,
  chroot: (run) =>
    run.launch(applyRule(run, { opaque: true, stopAtOperand: true }).operands.slice(1), { remote: true }),
};

const DOCKER_OPTIONS =
  '-H -c -l -f -p --host --context --config --log-level --file --project-name --project-directory --profile --env-file';

/** `docker run` has about a hundred options that take a value, so the few that take none are listed instead. */
const RUN_FLAGS =
  '--rm --detach --interactive --tty --no-TTY --no-tty --init --privileged --read-only --publish-all --quiet --no-deps --build --service-ports --use-aliases --remove-orphans --quiet-pull --no-healthcheck --oom-kill-disable --sig-proxy --dry-run';

function runDocker(run: Run): void {
  applyRule(run, {
    valued: DOCKER_OPTIONS,
    reports:
      'ps images logs inspect version info top port compose.ps compose.logs compose.ls container.ls image.ls volume.ls network.ls',
    unsafe: '-H --host --config',
    outward: 'push image.push compose.push',
  });
  const skipOptions = (args: readonly Value[]): readonly Value[] =>
    parseValues(args, { valued: DOCKER_OPTIONS, stopAtOperand: true }).operands;
  let words = skipOptions(run.args);
  if (isListed(words[0]?.text ?? '', 'compose container')) words = skipOptions(words.slice(1));
  if (!isListed(words[0]?.text ?? '', 'exec run')) return;

  const args = words.slice(1);
  const long = args.filter(({ text }) => /^--[\w-]+$/.test(text) && !isListed(text, RUN_FLAGS)).map(({ text }) => text);
  const valued = `-e -u -w -v -p -l -h -m -c -a ${long.slice(0, 100).join(' ')}`;
  const { operands, value } = parseValues(args, { valued, flags: RUN_FLAGS, stopAtOperand: true });
  const entrypoint = value('--entrypoint');
  const command = operands.slice(operands[1]?.text === '--' ? 2 : 1);
  run.launch(entrypoint?.text ? [entrypoint, ...command] : command, { remote: true });
}

function runKubectl(run: Run): void {
  const valued = '-n -c -f --namespace --container --context --kubeconfig --cluster --user';
  const { operands, afterDashes } = applyRule(run, { valued, outward: '*' });
  if (isListed(operands[0]?.text ?? '', 'exec run debug rsh'))
    run.launch(afterDashes ?? operands.slice(2), { remote: true });
}
