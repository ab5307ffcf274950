import type { CommandRule } from './pattern.ts';

const DELETE = 'delete|destroy|remove|rm';

export const CLOUD_RULES: readonly CommandRule[] = [
  {
    id: 'cloud.storage',
    reason: 'Deletes stored objects in bulk',
    safer: 'List what would go with a dry run, and show the user.',
    patterns: [
      'aws(local)? s3 rb',
      'aws(local)? s3 rm --recursive',
      'aws(local)? s3 sync --delete',
      'gsutil rb',
      'gsutil rm -r|-R',
      'gsutil|s5cmd rm .*\\*.*',
      'gsutil rsync -d !-n',
      'gcloud storage rm -r|-R|--recursive',
      'gcloud storage rm .*\\*.*',
      'gcloud storage rsync --delete-unmatched-destination-objects',
      's3cmd|mc rb',
      's3cmd|mc del|rm -r|--recursive',
      's3cmd sync --delete-removed',
      'mc mirror --remove',
      'azcopy rm|remove',
      'rclone purge|delete|sync !-n',
      'hdfs|hadoop dfs|fs -rm -r|-R',
    ],
    unless: ['aws ** help $'],
  },
  {
    id: 'cloud.delete',
    reason: 'Deletes a cloud resource, with whatever it holds',
    patterns: [
      'aws(local)? [\\w-]+ (batch-|admin-|force-)?(delete|terminate|purge|deregister)(-.+)?|schedule-key-deletion|close-account',
      'aws-nuke|cloud-nuke',
      'gcloud|az ** delete|delete-batch|purge|destroy',
      `doctl|hcloud|linode(-cli)?|scw|vultr-cli|civo|openstack|oci|ibmcloud|databricks ** ${DELETE}|terminate`,
      'heroku (apps:|addons:|spaces:)?destroy|apps:delete|addons:remove|pg:reset',
      'fly(ctl)? destroy',
      `fly(ctl)? apps?|vol(umes?)?|machines?|m|postgres|pg|mpg|redis|storage ${DELETE}`,
      'vercel remove|rm',
      `vercel projects?|domains? ${DELETE}`,
      'netlify sites:delete',
      'railway delete|down',
      'railway volume|environment delete',
      'wrangler delete',
      'wrangler d1|queues|vectorize|kv:namespace|kv:bulk delete',
      'wrangler r2|kv|pages bucket|namespace|bulk|project delete',
      'firebase(-tools)? firestore:(databases:)?delete|database:remove|functions:delete|hosting:(disable|sites:delete)',
      'supabase projects|branches delete',
      'atlas clusters?|projects? delete',
    ],
    unless: [
      'aws ** help $',
      'aws --generate-cli-skeleton',
      'aws sqs|ec2|ecs delete-(message.*|tags)|deregister-task-definition',
      'gcloud|az help|find|config|topic|logging',
    ],
  },
  {
    id: 'forge.delete',
    reason: 'Deletes a hosted repository or release',
    patterns: [
      'gh|glab repo|release|issue|project delete',
      'gh repo sync --force',
      'gh api ** DELETE /?repos/[^/]+/[^/]+(/(git/refs|releases)/.*)?',
      'gh api /?repos/[^/]+/[^/]+(/(git/refs|releases)/.*)? DELETE',
    ],
  },
  {
    id: 'git.rewrite-tool',
    reason: 'Rewrites the whole history',
    patterns: [
      'bfg --delete-files|--delete-folders|--replace-text|--strip-blobs-bigger-than',
      'git-filter-repo !--analyze',
    ],
  },
  {
    id: 'package.withdraw',
    reason: 'Withdraws a published package from everyone who depends on it',
    patterns: ['npm|pnpm unpublish', 'gem yank', 'cargo yank !--undo'],
  },
];
