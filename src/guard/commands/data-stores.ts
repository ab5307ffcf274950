import type { CommandRule } from './pattern.ts';

export const DATA_STORE_RULES: readonly CommandRule[] = [
  {
    id: 'database.drop',
    reason: 'Deletes a whole database, with its data',
    patterns: [
      'dropdb|pg_dropcluster|pg_resetwal',
      'mysqladmin|mariadb-admin drop',
      'turso db|group destroy',
      'pscale database|branch delete',
      'neon(ctl)? projects?|branch(es)?|databases? delete|reset',
      'influx bucket|org delete',
      'influx delete',
      'bq rm|truncate',
      'cbt deletetable|deleteallrows|deleteinstance|deletefamily',
      'curl ** DELETE ** \\S*:9200/[^/]+/?',
      'curl \\S*:9200/[^/]+/? ** DELETE',
      'curl \\S*:9200/[^/]+/? -XDELETE',
      'curl ** \\S*/_delete_by_query\\S* ** .*match_all.*',
      'nodetool truncate|decommission',
    ],
  },
  {
    id: 'database.restore',
    reason: 'Drops what the database holds before restoring into it',
    safer: 'Restore into a new database.',
    patterns: [
      'pg_restore -c|--clean -d|--dbname',
      'mongorestore|mongoimport --drop',
      'heroku pg:backups:restore|pg:copy',
    ],
  },
  {
    id: 'store.purge',
    reason: 'Deletes stored messages or keys in bulk',
    patterns: [
      'kafka-topics(\\.sh)? --delete',
      'kafka-delete-records(\\.sh)?',
      'rpk topic delete',
      'rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost',
      'rabbitmqadmin purge|delete',
      'nats stream|kv rm|del|purge',
      'celery purge',
      'etcdctl del --prefix|--from-key',
      'consul kv delete -recurse',
      'vault secrets disable',
      'vault kv destroy',
      'vault kv metadata delete',
    ],
  },
  {
    id: 'backup.delete',
    reason: 'Deletes backups',
    patterns: ['restic forget|prune !-n', 'borg delete|prune !-n', 'velero backup delete', 'tmutil delete.*'],
  },
];
