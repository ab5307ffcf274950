import type { CommandRule } from './pattern.ts';

const TERRAFORM = 'terraform|tofu|terragrunt';
const KUBECTL = 'kubectl|oc|k';
const DOCKER = 'docker|podman|nerdctl';
/** A substitution that lists containers or images, with no filter. */
const EVERY_ONE = '(\\$\\(|`)(?!.*(filter|\\s-f\\s)).*\\s(ps|ls|images)\\s.*';

export const INFRASTRUCTURE_RULES: readonly CommandRule[] = [
  {
    id: 'infrastructure.destroy',
    reason: 'Destroys deployed infrastructure',
    safer: 'Show the plan, and let the user apply it.',
    patterns: [
      `${TERRAFORM} destroy(-all)?`,
      'terragrunt run(-all)?|stack ** destroy',
      `${TERRAFORM} ** apply -destroy|--destroy`,
      'pulumi destroy|down|dn',
      'cdk|aws-cdk|cdktf|cdktf-cli|vagrant|kamal|sst|serverless|sls destroy|remove',
      'sam|amplify delete',
      'azd down',
      'eb terminate',
      'copilot app|env|svc delete',
      'eksctl|kops|kind delete',
      'k3d cluster delete',
      'ddev|minikube|colima|limactl|multipass|lxc|incus delete',
      `${DOCKER} swarm leave -f|--force`,
      'kubeadm|talosctl reset',
      'virsh undefine|vol-delete|vol-wipe|pool-delete',
      'nomad job stop -purge',
    ],
  },
  {
    id: 'infrastructure.state',
    reason: 'Discards the record of what is deployed',
    patterns: [
      `${TERRAFORM} state rm`,
      `${TERRAFORM} state push -force`,
      `${TERRAFORM} workspace delete`,
      'pulumi stack rm',
      'pulumi state delete',
    ],
  },
  {
    id: 'cluster.delete',
    reason: 'Deletes resources from a cluster',
    patterns: [
      `${KUBECTL} delete --all|-A|--all-namespaces`,
      `${KUBECTL} delete -f|--filename|-k|--kustomize`,
      `${KUBECTL} replace --force`,
      `${KUBECTL} apply --prune`,
      `${KUBECTL} drain --force|--delete-emptydir-data|--delete-local-data`,
      'helm uninstall|delete|del|un',
      'helmfile destroy|delete',
      'argocd app delete',
      'flux uninstall|delete',
      'istioctl uninstall',
    ],
  },
  {
    id: 'cluster.delete-named',
    reason: 'Deletes resources from a cluster',
    patterns: [`${KUBECTL} delete`],
    // A controller replaces a pod, and a job has done its work.
    unless: [`${KUBECTL} delete (po|pods?|jobs?)(/.+)?`],
  },
  {
    id: 'container.volumes',
    reason: 'Deletes container volumes, with the data in them',
    safer: 'Stop the containers and keep their volumes.',
    patterns: [
      `${DOCKER} volume rm|remove|prune`,
      `${DOCKER} system prune --volumes`,
      `${DOCKER} compose down|rm -v|--volumes`,
      '(docker|podman)-compose|sail down|rm -v|--volumes',
      `${DOCKER} rm -v|--volumes`,
      `${DOCKER} container rm -v|--volumes`,
      'podman system|machine reset',
      'supabase stop --no-backup',
    ],
  },
  {
    id: 'container.everything',
    reason: 'Deletes containers or images wholesale, whichever project they belong to',
    safer: 'Name the ones to remove.',
    patterns: [
      `${DOCKER} system|image prune -a|--all !--filter`,
      `${DOCKER} rm|rmi ${EVERY_ONE}`,
      `${DOCKER} container|image rm ${EVERY_ONE}`,
      `${DOCKER} stack rm`,
      'podman rm|rmi -a|--all',
    ],
  },
];
